"""What `catlab build` fetches, and what it does to a folder. The browser tests use the site."""

import json
from contextlib import nullcontext
from dataclasses import replace
from hashlib import sha256

import pytest

from catlab import InputError
from catlab.cli import main
from catlab.standalone import runtime
from catlab.standalone.banks import publishable
from catlab.standalone.bundles import read_tree
from catlab.standalone.folder import MANIFEST, write_site
from catlab.ui.options import Options
from tests.browser.standalone import FileServer

CONTENT = b"a stand-in for an archive"


def quietly(_):
    return nullcontext()


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("CATLAB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture(scope="module")
def maker(tmp_path_factory):
    with FileServer(tmp_path_factory.mktemp("maker")) as server:
        write_site(server.site, {"right.tgz": CONTENT, "tampered.tgz": CONTENT + b"!"})
        yield server


def archive(maker, name):
    return runtime.Archive(f"{maker.url}/{name}", len(CONTENT), sha256(CONTENT).hexdigest())


def test_an_archive_is_downloaded_once_and_again_only_if_its_copy_is_damaged(maker, cache):
    right = archive(maker, "right.tgz")
    assert right.fetch(quietly) == right.fetch(quietly) == CONTENT
    assert maker.log.count("right.tgz") == 1
    (cache / "right.tgz").write_bytes(CONTENT[:5])
    assert right.fetch(quietly) == (cache / "right.tgz").read_bytes() == CONTENT


@pytest.mark.parametrize(("name", "cause"), [("tampered.tgz", "hash differs"), ("gone.tgz", "answered 404")])
def test_a_bad_download_is_explained_and_leaves_nothing(maker, cache, name, cause, monkeypatch, capsys):
    for it in ("PYODIDE", "NUMPY"):
        monkeypatch.setattr(runtime, it, archive(maker, name))
    assert main(["build", str(cache.with_name("site"))]) == 2
    message = capsys.readouterr().err
    assert cause in message and "--runtime" in message
    assert list(cache.parent.iterdir()) == []


def test_a_runtime_folder_is_checked_too(tmp_path):
    with pytest.raises(InputError, match=r"pyodide-314\.0\.8\.tgz is missing"):
        runtime.read_runtime(tmp_path)
    for name in ("pyodide.mjs", runtime.PYODIDE.name):
        (tmp_path / name).write_bytes(CONTENT)
        with pytest.raises(InputError, match=f"{name} is not the file"):
            runtime.read_runtime(tmp_path)


def test_the_runtime_is_the_same_downloaded_packed_or_unpacked(maker, cache, runtime_folder, monkeypatch):
    packed = runtime.read_runtime(runtime_folder)
    wheel = {runtime.NUMPY.name: (runtime_folder / runtime.NUMPY.name).read_bytes()}
    unpacked = cache.with_name("unpacked")
    write_site(unpacked, wheel | {f"node_modules/pyodide/{n}": it for n, it in packed.pyodide.items()})
    assert runtime.read_runtime(unpacked) == packed
    for name in ("PYODIDE", "NUMPY"):
        real = getattr(runtime, name)
        (maker.site / real.name).write_bytes((runtime_folder / real.name).read_bytes())
        monkeypatch.setattr(runtime, name, replace(real, url=f"{maker.url}/{real.name}"))
    assert runtime.fetch_runtime(quietly) == packed


@pytest.mark.parametrize("theirs", ["index.html", ".hidden", MANIFEST])
def test_a_folder_that_catlab_did_not_make_is_left_alone(tmp_path, theirs, capsys):
    (tmp_path / theirs).write_text("mine")
    for target in (tmp_path, tmp_path / theirs):
        assert main(["build", str(target), "--runtime", str(tmp_path)]) == 2
        assert "did not make it" in capsys.readouterr().err
    assert read_tree(tmp_path) == {theirs: b"mine"}


def test_a_rebuild_replaces_its_own_files_and_no_others(tmp_path):
    site = tmp_path / "site"
    write_site(site, {"index.html": b"1", "files/old/a.js": b"1", "same": b"1"})
    written = (site / "same").stat().st_mtime_ns
    for path in (site / "CNAME", tmp_path / "outside"):
        path.write_text("mine")
    listed = json.loads((site / MANIFEST).read_text())
    listed["catlab wrote"].append("../outside")
    (site / MANIFEST).write_text(json.dumps(listed))

    new = {"index.html": b"2", "files/new/a.js": b"2", "same": b"1"}
    write_site(site, new)
    with pytest.raises(InputError, match="CNAME is not catlab's"):
        write_site(site, {"index.html": b"3", "CNAME": b"3"})
    assert {n: it for n, it in read_tree(site).items() if n != MANIFEST} == new | {"CNAME": b"mine"}
    assert (tmp_path / "outside").exists() and not (site / "files/old").exists()
    assert (site / "same").stat().st_mtime_ns == written


def test_people_whose_table_reads_as_a_bank_are_not_published(tmp_path):
    winsteps = "ENTRY,MEASURE,COUNT,NAME\n1,0.52,20,One\n2,-1.2,20,Two\n3,1.7,20,Three\n"
    rows = "One,1.5,0.5,0\nTwo,2,1,0.5\nThree,1,2.5,0\n"
    banks = {"ifile.csv": f"; ITEM  Quiz for students\n{winsteps}", "bank.csv": f"id,a,b,c\n{rows}"}
    people = {"pfile.csv": f"; PERSON  Quiz\n{winsteps}", "marks.csv": f"Student ID,a,b,c\n{rows}"}
    for place, heading in enumerate(("Student e-mail", "Email (work)", "Student last name")):
        people[f"{place}.csv"] = f"id,{heading},Measure\n1,ann,1.2\n2,bo,-0.4\n3,cy,0.1\n"
    for name, text in (banks | people).items():
        (tmp_path / name).write_text(text)
    read = Options(data=tmp_path).offered
    assert read.files["bank_file"].keys() == banks.keys() | people.keys()
    assert publishable(read).files["bank_file"].keys() == banks.keys()
    assert {it.split()[0] for it in publishable(read).warnings} == people.keys()
