import os
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

from catlab.data.downloads import REAL_TABLES
from tests.browser.standalone import NEEDS_RUNTIME, RUNTIME

threadpool_limits(1)
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def runtime_folder():
    if not RUNTIME:
        (pytest.fail if os.environ.get("CATLAB_REQUIRE_BROWSER") else pytest.skip)(f"needs {NEEDS_RUNTIME}")
    return Path(RUNTIME)


@pytest.fixture(scope="session")
def real():
    """Other people's data, which the project cannot ship: docs/contributing.md says what it is."""
    folder = Path(os.environ.get("CATLAB_REAL_DATA", Path(__file__).parents[2] / "shared" / "real"))
    if not folder.is_dir():
        pytest.skip("the real data sets are not here")
    return folder


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CATLAB_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def warehouse(monkeypatch):
    """Points every real table at a server on loopback, which has a small table at /whole."""
    rows = "".join(f"{p},q{i},{int((p * 7 + i * 3) % 11 < p % 9)}\n" for p in range(60) for i in range(8))
    table = f"id,item,resp\n{rows}".encode()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            body = b"id,item,resp\n1,q1,0\n2,q2,1\n" if self.path == "/other" else table
            self.send_response(401 if self.path == "/login" else 200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[:99] if self.path == "/cut" else body)

        def log_message(self, *_):
            pass

    def point_at(path):
        for name, real_table in REAL_TABLES.items():
            url = f"http://127.0.0.1:{server.server_port}{path}"
            monkeypatch.setitem(REAL_TABLES, name, replace(real_table, url=url, shape=(60, 8), content=None))

    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        point_at("/whole")
        point_at.stop = lambda: (server.shutdown(), server.server_close())
        yield point_at
        server.shutdown()
