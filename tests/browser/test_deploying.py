"""What docs/deploy.md promises of logins, cookies and health checks."""

import base64
import json
import random
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from tests.browser.driving import PATIENCE, Server, free_port
from tests.browser.proxying import proxy


def noise(size):
    """Text that does not compress."""
    return base64.urlsafe_b64encode(random.Random(size).randbytes(size)).decode()[:size]


def take_a_step(page, url):
    """Only a page whose socket works can show the second estimate."""
    page.set_default_timeout(PATIENCE)
    page.goto(url)
    page.get_by_role("button", name="Next", exact=True).click()
    page.wait_for_url("**step=2*")
    return page.url


@pytest.fixture
def browser(chromium):
    with chromium.new_context(ignore_https_errors=True) as context:
        yield context


@pytest.fixture
def provider():
    """An OAuth provider that lets anyone in, with tokens as long as a university's."""
    callbacks = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            address = urlsplit(self.path)
            if address.path == "/user":
                return self.answer({"email": "ann@example.edu"})
            asked = dict(parse_qsl(address.query))
            callbacks.append(asked["redirect_uri"])
            self.send_response(302)
            self.send_header("Location", f"{callbacks[-1]}?{urlencode({'code': 1, 'state': asked['state']})}")
            return self.end_headers()

        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.answer({"access_token": noise(2400), "refresh_token": noise(2000), "expires_in": 3600})

        def answer(self, body):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}"
        addresses = {f"{name.upper()}_URL": f"{url}/{name}" for name in ("authorize", "token", "user")}
        flags = ["--oauth-provider=generic", "--oauth-key=catlab", "--oauth-secret=made-up"]
        yield [*flags, f"--oauth-extra-params={addresses}", f"--cookie-secret={noise(44)}"], callbacks
        server.shutdown()


def test_a_login_under_tls_stays_under_tls(browser, provider, nginx, tmp_path):
    (flags, callbacks), port = provider, free_port()
    site, keep_prefix = f"https://127.0.0.1:{port}/cat", {"http://catlab/;": "http://catlab;"}
    with (
        Server(tmp_path, "--prefix=/cat", f"--allow-websocket-origin=127.0.0.1:{port}", *flags) as server,
        proxy(nginx, tmp_path, port, [server.port] * 2, keep_prefix, tls=True),
    ):
        assert browser.request.get(f"{server.url}/cat/liveness", max_redirects=0).status == 200
        assert take_a_step(browser.new_page(), f"{site}/one_cat").startswith(f"{site}/one_cat")
    assert set(callbacks) == {site}
    secure = {cookie["name"]: cookie["secure"] for cookie in browser.cookies()}
    assert {"user", "access_token", "catlab"} <= set(secure)
    assert all(secure.values()), secure


@pytest.mark.parametrize(
    ("kilobytes", "changes"),
    [(6, {"large_client_header_buffers 4 32k;": ""}), (24, {})],
    ids=["nginx's own limit", "the recipe's"],
)
def test_other_sites_cookies_do_not_break_the_socket(browser, server, nginx, tmp_path, kilobytes, changes):
    port = free_port()
    site = f"http://127.0.0.1:{port}"
    browser.add_cookies([{"name": f"c{k}", "value": noise(1000 + k), "url": site} for k in range(kilobytes)])
    with proxy(nginx, tmp_path, port, [server.port] * 2, changes):
        assert take_a_step(browser.new_page(), f"{site}/cat/one_cat").startswith(site)
