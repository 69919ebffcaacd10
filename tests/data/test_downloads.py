import os
import shlex
import socket
import ssl
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Thread

import numpy as np
import pytest

from catlab import InputError
from catlab.cli import main
from catlab.data.downloads import REAL_TABLES
from tests.browser.proxying import recipe
from tests.certificates import make_certificate


def test_a_table_is_fetched_with_progress_and_cached(warehouse):
    table, shares = REAL_TABLES["cmsce"], []
    with pytest.raises(InputError, match="catlab fetch cmsce"):
        table.load()
    table.fetch(shares.append)
    warehouse.stop()
    assert shares[-1] == 1
    assert table.load().responses.shape == (60, 8)


@pytest.mark.parametrize(
    ("path", "cause"),
    [("/login", "401"), ("/cut", "cut off"), ("/other", "should have 60 people"), (None, "offline")],
)
def test_a_failure_says_why_and_leaves_nothing_behind(warehouse, path, cause):
    warehouse(path) if path else warehouse.stop()
    table = REAL_TABLES["cmsce"]
    with pytest.raises(InputError, match=f"{cause}.*simulated stand-in"):
        table.fetch()
    assert not list(table.path.parent.glob("*"))


def test_a_certificate_that_fails_is_not_called_being_offline(tmp_path, monkeypatch):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*make_certificate(tmp_path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with context.wrap_socket(socket.create_server(("127.0.0.1", 0)), server_side=True) as server:

        def shake_hands():
            with suppress(OSError):
                server.accept()

        Thread(target=shake_hands, daemon=True).start()
        table = replace(REAL_TABLES["kmle"], url=f"https://127.0.0.1:{server.getsockname()[1]}/")
        with pytest.raises(InputError, match=r"certificate was not accepted \(self.signed") as refusal:
            table.fetch()
    assert "offline" not in str(refusal.value)


def test_the_manuals_unit_fills_the_cache_that_it_reads(warehouse, tmp_path, monkeypatch):
    unit = dict(line.split("=", 1) for line in recipe("ini").splitlines() if "=" in line)
    variable, folder = unit["Environment"].split("=")
    assert folder == f"/var/cache/{unit['CacheDirectory']}"
    cache = tmp_path / Path(folder).name
    monkeypatch.setenv(variable, str(cache))
    assert main(shlex.split(unit["ExecStartPre"])[1:]) == 0
    assert {path.stem for path in cache.iterdir()} == set(REAL_TABLES)


@pytest.mark.skipif(
    not os.environ.get("CATLAB_TEST_DOWNLOADS"), reason="set CATLAB_TEST_DOWNLOADS=1 to download"
)
@pytest.mark.parametrize(("name", "highest_code"), [("cmsce", 1), ("promis", 4), ("kmle", 1)])
def test_the_real_addresses_still_hold_the_real_tables(name, highest_code):
    table = REAL_TABLES[name]
    table.fetch()
    data = table.load()
    assert data.responses.shape == table.shape
    assert (np.nanmin(data.responses), np.nanmax(data.responses)) == (0, highest_code)
