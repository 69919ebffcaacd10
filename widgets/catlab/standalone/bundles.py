"""What a browser downloads to run Python, and the licences that go with it.

Large files are compressed here, since a plain file server may not do it.
"""

import gzip
import json
import pickle
import re
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory

from ..engine.checks import InputError
from ..folders import ASSETS
from ..ui.markup import TEMPLATES
from .runtime import NUMPY_VERSION, PYODIDE_VERSION, PYTHON_VERSION, Files, Runtime, unzip
from .worker import COMPILED, PREPARED, Prepared

LIBRARIES = ("cachetools", "jinja2", "markupsafe", "param", "segno")
PACKAGE = Path(__file__).parent.parent
UNUSED_IN_NUMPY = re.compile(r"/(tests|testing|f2py|include|_examples|_pyinstaller)/|\.(pyi|pxd|a)$")
UNUSED_IN_PYTHON = re.compile(r"(_pyrepl|multiprocessing|unittest|wsgiref|xmlrpc)/")
# These gather names from modules that no lesson page needs, and every import is compiled anew in a browser.
LEFT_EMPTY = ("__init__.py", "apps/__init__.py", "assets/__init__.py", "data/__init__.py")


def runtime_files(runtime: Runtime) -> Files:
    pyodide = runtime.pyodide
    python = {n: it for n, it in unzip(pyodide["python_stdlib.zip"]).items() if not UNUSED_IN_PYTHON.match(n)}
    numpy = {n: it for n, it in runtime.numpy.items() if not UNUSED_IN_NUMPY.search(n)}
    no_packages = json.loads(pyodide["pyodide-lock.json"]) | {"packages": {}}
    return {
        "pyodide.js": pyodide["pyodide.mjs"],  # not every server knows .mjs for a script
        "pyodide-lock.json": json.dumps(no_packages).encode(),
        "script.bin": _compress(pyodide["pyodide.asm.mjs"]),
        "wasm.bin": _compress(pyodide["pyodide.asm.wasm"]),
        "python.bin": _bundle(python | numpy),
    }


def catlab_bundle(prepared: Prepared) -> bytes:
    """catlab and its pure-Python libraries, as they are installed here."""
    own = read_tree(PACKAGE, "*.py") | dict.fromkeys(LEFT_EMPTY, b"")
    for folder in ("data", "styles"):
        own |= {f"assets/{folder}/{name}": it for name, it in read_tree(ASSETS / folder).items()}
    with TemporaryDirectory() as compiled:
        TEMPLATES.compile_templates(compiled, zip=None, ignore_errors=False)
        own |= {f"standalone/{COMPILED.name}/{name}": it for name, it in read_tree(Path(compiled)).items()}
    own[f"standalone/{PREPARED.name}"] = pickle.dumps(prepared, protocol=4)
    files = {f"catlab/{name}": it for name, it in own.items()}
    for library in LIBRARIES:
        files |= _installed(library, r".*\.py|.*\.dist-info/METADATA")
    return _bundle(files)


def licences(runtime: Runtime) -> Files:
    """By the folder of what each covers."""
    pyodide, texts = f"pyodide-{PYODIDE_VERSION}", read_tree(ASSETS / "licences")
    files = {
        f"{pyodide}/LICENSE": texts["pyodide.txt"],
        f"{pyodide}/emscripten/LICENSE": texts["emscripten.txt"],
        f"python-{PYTHON_VERSION}/LICENSE": texts["python.txt"],
        **read_tree(ASSETS / "static", "LICENSE*"),
    }
    numpy = f"numpy-{NUMPY_VERSION}.dist-info/licenses/"
    files |= {name: it for name, it in runtime.numpy.items() if name.startswith(numpy)}
    for name in ("catlab", "bokeh", *LIBRARIES):
        files |= _installed(name, r".*\.dist-info/.*LICEN[CS]E.*")
    return {name.replace(".dist-info/licenses", ""): it for name, it in files.items()}


def read_tree(folder: Path, pattern: str = "*") -> Files:
    paths = sorted(path for path in folder.rglob(pattern) if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _installed(distribution: str, pattern: str) -> Files:
    # A checkout's egg-info may come first, but only an installed copy has a RECORD.
    copies = (it for it in metadata.distributions(name=distribution) if it.read_text("RECORD"))
    if not (paths := next((it.files for it in copies), None)):
        raise InputError(f"{distribution} was installed without a list of its files. Install it with pip.")
    return {it.as_posix(): it.read_binary() for it in paths if re.fullmatch(pattern, it.as_posix())}


def _bundle(files: Mapping[str, bytes]) -> bytes:
    """A line of JSON with each file's size, and then the files, which the worker uses where they lie.

    Python would import from a zip, but compiles each module in one twice.
    """
    sizes = json.dumps([(name, len(content)) for name, content in files.items()])
    return _compress(b"".join([sizes.encode(), b"\n", *files.values()]))


def _compress(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0)
