"""Imports point one way."""

import ast
import subprocess
import sys

import pytest

from tests.support import ROOT

PACKAGE = ROOT / "widgets" / "catlab"
MAY_USE = {
    "engine": set(),
    "studies": {"engine"},
    "data": {"engine", "folders"},
    "ui": {"engine", "data", "folders"},
    "apps": {"engine", "data", "studies", "ui", "folders"},
    "cli": {"engine", "data", "studies", "ui", "apps", "folders"},
}
ONLY_IN = {"panel": {"ui", "apps"}, "bokeh": {"ui", "apps"}, "pandas": {"data", "engine"}}


def imported(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        package = ["catlab", *path.relative_to(PACKAGE).parts[:-1]]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (alias.name.split(".") for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = package[: len(package) - node.level + 1] if node.level else []
                yield from ([*base, *(node.module or alias.name).split(".")] for alias in node.names)


@pytest.mark.parametrize("layer", MAY_USE)
def test_a_layer_imports_only_what_is_below_it(layer):
    names = list(imported(layer))
    assert {name[1] for name in names if name[0] == "catlab"} <= {layer, *MAY_USE[layer]}
    assert all(layer in ONLY_IN.get(name[0], {layer}) for name in names)


def test_the_engine_needs_only_numpy():
    # pandas is for to_frame() alone: the next test shows that importing catlab does not load it.
    assert {name[0] for name in imported("engine")} - sys.stdlib_module_names == {"catlab", "numpy", "pandas"}


def test_importing_catlab_loads_neither_panel_nor_pandas():
    code = "import catlab, sys; print(sorted({'panel', 'bokeh', 'pandas'} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_only_pages_are_served_from_lessons():
    scripts, texts = ({path.stem for path in (ROOT / "lessons").glob(f"*.{kind}")} for kind in ("py", "md"))
    assert scripts == texts == {"home", "one_cat", "stopping", "exposure", "bank", "lab"}
