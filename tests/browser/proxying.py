"""The manual's nginx recipe, running on loopback."""

import re

from tests.browser.driving import Program
from tests.certificates import make_certificate
from tests.support import ROOT


def recipe(language):
    manual = (ROOT / "docs" / "deploy.md").read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", manual, re.DOTALL)[1]


def proxy(nginx, folder, port, backends, changes=(), tls=False):
    certificate, key = make_certificate(folder)
    ours = {
        "listen 80;": "" if tls else f"listen 127.0.0.1:{port};",
        "listen 443 ssl;": f"listen 127.0.0.1:{port} ssl;" if tls else "",
        "/etc/ssl/catlab/fullchain.pem": str(certificate),
        "/etc/ssl/catlab/key.pem": str(key),
        ":5006": f":{backends[0]}",
        ":5007": f":{backends[1]}",
        **dict(changes),
    }
    text = recipe("nginx")
    assert all(old in text for old in ours)
    text = re.sub("|".join(map(re.escape, ours)), lambda found: ours[found[0]], text)
    scratch = "".join(
        f"{kind}_temp_path tmp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    log = "log_format used '$upstream_addr $status $uri'; access_log access.log used;"
    main = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{main} http {{ {scratch} {log}\n{text} }}")
    return Program(folder, [nginx, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port)
