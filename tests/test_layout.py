"""Imports point one way, and importing a page is harmless."""

import ast
import re
import subprocess
import sys
import tomllib
from collections import Counter

import pytest

from catlab.apps import PAGES
from catlab.ui.markup import script
from tests.support import ROOT

PACKAGE = ROOT / "widgets" / "catlab"
MAY_USE = {
    "engine": {"tabular"},
    "studies": {"engine", "tabular"},
    "data": {"engine", "folders"},
    "ui": {"engine", "data", "folders", "version"},
    "apps": {"engine", "data", "studies", "ui", "folders"},
    "plot": {"engine", "studies", "ui", "apps"},
    "standalone": {"engine", "data", "studies", "ui", "apps", "folders"},
    "cli": {"engine", "data", "studies", "ui", "apps", "standalone", "folders"},
}
ONLY_IN = {"panel": {"ui"}, "bokeh": {"ui", "plot"}}


def imported(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        package = ["catlab", *path.relative_to(PACKAGE).parts[:-1]]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = package[: len(package) - node.level + 1] if node.level else []
                yield from ([*base, *(node.module or alias.name).split(".")] for alias in node.names)


def printed_by(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).strip()


@pytest.mark.parametrize("layer", MAY_USE)
def test_a_layer_imports_only_what_is_below_it(layer):
    names = list(imported(layer))
    assert {name[1] for name in names if name[0] == "catlab"} <= {layer, *MAY_USE[layer]}
    assert all(layer in ONLY_IN.get(name[0], {layer}) for name in names)


def test_the_engine_runs_on_numpy_alone():
    code = """
import sys
before = set(sys.modules)
import catlab
bank = catlab.Bank(a=1.5, b=[-1, 0, 1])
print(catlab.run(bank, catlab.Design(max_items=2), catlab.simulate_responses(bank, [0, 1], seed=1)))
loaded = {name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names
print(sorted(name for name in loaded if "cython" not in name))"""
    assert printed_by(code).splitlines()[-1] == "['catlab', 'numpy']"


def test_the_lesson_pages_run_without_panel_bokeh_pandas_or_scipy():
    code = """
import sys
from catlab import apps
for app in (apps.OneCat, apps.Stopping, apps.Exposure):
    assert app().readout
print(sorted({"panel", "bokeh", "pandas", "scipy"} & set(sys.modules)))"""
    assert printed_by(code) == "[]"


def test_importing_and_showing_a_page_changes_nothing_in_the_process():
    code = """
import gc, os, sys, numpy, panel, threadpoolctl
from bokeh.settings import settings
def process():
    threads = [it["num_threads"] for it in threadpoolctl.threadpool_info()]
    panels = {name: repr(getattr(panel.config, name)) for name in panel.config.param}
    interpreter = sys.getswitchinterval(), gc.get_freeze_count(), numpy.geterr()
    return threads, panels, interpreter, settings.perform_document_validation(), dict(os.environ)
before = process()
from catlab.apps import Stopping
panel.Column(Stopping()).get_root()
print(process() == before)"""
    assert printed_by(code) == "True"


def test_only_pages_are_served_from_lessons():
    scripts, texts = ({path.stem for path in (ROOT / "lessons").glob(f"*.{kind}")} for kind in ("py", "md"))
    assert scripts == texts - {"plan"} == {"home", *PAGES}


def test_the_wheel_lists_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = {".".join(it.parent.relative_to(PACKAGE.parent).parts) for it in PACKAGE.rglob("__init__.py")}
    assert set(listed) == found | {"catlab.assets", "catlab.lessons"}


@pytest.mark.parametrize("host", sorted(it.stem for it in (ROOT / "assets/scripts/hosts").glob("*.js")))
def test_scripts_that_share_a_scope_have_no_name_in_common(host):
    text = script(f"hosts/{host}")
    names = Counter(re.findall(r"^(?:const|let|class|function|async function) (\w+)", text, re.MULTILINE))
    assert [name for name, count in names.items() if count > 1] == []
    assert not re.search(r"^import \{", text, re.MULTILINE)
