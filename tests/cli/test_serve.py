import argparse
import io
import signal
import socket
import sys
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest

from catlab.cli import main, serve
from tests.browser.driving import Server


def settings_for(*flags):
    parser = argparse.ArgumentParser()
    serve.add_options(parser)
    options, options.panel_flags = parser.parse_known_args(flags)
    return serve.panel_settings(options)


@pytest.fixture(autouse=True)
def network(monkeypatch):
    ips = [SimpleNamespace(ip=ip, is_IPv4=True) for ip in ("127.0.0.1", "172.17.0.1", "192.168.1.20")]
    monkeypatch.setattr(serve.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=ips)])
    monkeypatch.setattr(serve, "default_route_address", lambda: None)


def test_only_loopback_unless_asked():
    settings = settings_for()
    assert settings.address == "127.0.0.1"
    assert settings.allow_websocket_origin == ["127.0.0.1:5006", "localhost:5006"]


def test_classroom_prints_its_link_and_a_qr_code(capsys):
    settings = settings_for("--classroom", "--port", "8123", "--allow-websocket-origin", "cat.example.edu")
    assert settings.address == "0.0.0.0"
    assert {"192.168.1.20:8123", "localhost:8123", "cat.example.edu"} <= set(settings.allow_websocket_origin)
    serve.announce(settings, browser=False)
    printed = capsys.readouterr().out
    assert "can open http://192.168.1.20:8123/\n" in printed
    assert printed.count("█") > 100


def test_the_default_routes_address_comes_first(monkeypatch):
    monkeypatch.setattr(serve, "default_route_address", lambda: "172.17.0.1")
    assert serve.class_hosts("0.0.0.0") == ["172.17.0.1", "192.168.1.20"]


def test_a_users_own_list_of_cookies_replaces_ours():
    settings = settings_for("--exclude-cookies", "big", "--include-headers", "Host")
    assert (settings.include_cookies, settings.exclude_headers) == (None, None)


def test_the_browser_opens_under_a_prefix(monkeypatch):
    opened = []
    monkeypatch.setattr(serve.webbrowser, "open", opened.append)
    serve.announce(settings_for("--prefix", "/cat"), browser=True)
    assert opened == ["http://localhost:5006/cat/"]


def test_a_busy_port_says_what_to_do(capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["--port", str(port)]) == 2
    assert f"--port {port + 1}" in capsys.readouterr().err


def test_a_mistake_in_an_instructors_text_stops_the_start(tmp_path, monkeypatch, capsys):
    (tmp_path / "stopping.md").write_text("# Mine\n\n## Try it\n\n### [Broken](?rule=never)\n")
    monkeypatch.setenv("CATLAB_LESSONS", "")
    monkeypatch.setattr(serve, "_check_port", lambda *_: None)
    assert main(["--lessons", str(tmp_path)]) == 2
    assert "stopping.md, line 5" in capsys.readouterr().err


@pytest.fixture
def foreground():
    """A shell's background job ignores SIGINT, and so would a server that it starts."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.skipif(sys.platform != "linux", reason="several processes need fork")
@pytest.mark.parametrize("processes", [1, 2])
def test_ctrl_c_stops_every_process_quietly(tmp_path, foreground, processes):
    with Server(tmp_path, f"--num-procs={processes}") as server:
        for _ in range(4):
            with closing(HTTPConnection("127.0.0.1", server.port, timeout=60)) as visitor:
                visitor.request("GET", "/one_cat")
                assert visitor.getresponse().read()
        family = [*server.process.children(), server.process]
        for process in family:  # as a terminal does
            process.send_signal(signal.SIGINT)
        server.process.wait(60)
    assert "Traceback" not in server.log
    socket.create_server(("127.0.0.1", server.port)).close()


def test_the_qr_code_is_drawn_in_cp1252_too(monkeypatch):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    serve.announce(settings_for("--classroom"), browser=False)
    assert sys.stdout.buffer.getvalue().count(b"\x1b[7m") > 100
