"""The examples and links in docstrings and docs work as written."""

import doctest
import importlib
import pkgutil
import re
import shlex

import nbclient
import nbformat
import pytest

import catlab
from catlab.apps import PAGES
from catlab.cli import main
from catlab.ui.address import read_address
from tests.support import ROOT

MODULES = [
    "catlab",
    *(m.name for m in pkgutil.walk_packages(catlab.__path__, "catlab.") if "__" not in m.name),
]
DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_docstring_examples():
    results = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert sum(result.attempted for result in results) > 15
    assert sum(result.failed for result in results) == 0


def test_the_examples_in_the_api_page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / "api.md").read_text(encoding="utf-8").replace("```", "\n")
    result = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "api.md", None, 0))
    assert result.attempted > 15
    assert result.failed == 0


def test_the_commands_in_the_manual(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    commands = re.findall(r"^catlab ((?:run|calibrate|compare) .*)", text, re.MULTILINE)
    assert len(commands) >= 4
    assert [main(shlex.split(command)) for command in commands] == [0] * len(commands)


@pytest.mark.parametrize("path", DOCS, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    prose = re.sub(r"```.*?```", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)
    for target in re.findall(r"\]\(([^)#\s]+)", prose):
        if page := re.fullmatch(r"http://localhost:5006/(\w+)\??(.*)", target):
            assert read_address(PAGES[page[1]].settings, page[2])[1] == [], target
        elif not target.startswith(("http", "?")):
            assert (path.parent / target).exists(), target


def test_the_starter_notebook_runs_and_shows_something_for_each_step():
    notebook = nbformat.read(ROOT / "docs" / "starter.ipynb", as_version=4)
    for cell in nbclient.execute(notebook).cells:
        if cell.cell_type == "code":
            assert any("text/html" in output.get("data", ()) for output in cell.outputs), cell.source
            assert [output for output in cell.outputs if output.get("name") == "stderr"] == []
