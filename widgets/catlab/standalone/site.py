"""Every file of the site, by its path.

All but the pages lie in folders named for their contents, so a page can only get the files it was built with.
"""

import json
import re
from dataclasses import replace
from hashlib import sha256
from importlib.resources import files as package_files
from typing import Any

from ..apps import PAGES
from ..apps.stopping.results import LESSON_SETS
from ..folders import ASSETS
from ..studies import lesson
from ..ui.address import SWITCH_WORDS
from ..ui.markup import TEMPLATES, script
from ..ui.options import Options
from ..ui.screen import Screen
from ..ui.site import Layout, check_texts
from ..ui.visit import Visit
from . import bundles
from .runtime import PYODIDE_VERSION, Files, Runtime
from .worker import Prepared

BUILT = ("one_cat", "stopping", "exposure", "bank")
EDITION = "edition.txt"
# How Markdown writes a lesson's link to another page, which suits only the server's addresses.
_PAGE_LINK = re.compile(r'<a href="(?:\.?/)?(\w+)/?([?#][^"]*)?"([^>]*)>(.*?)</a>', re.DOTALL)


def site_files(runtime: Runtime, options: Options) -> Files:
    """In the order in which to write them: nothing comes before a file that it names."""
    check_texts(PAGES, options)
    banks = {name: it.content for name, it in options.offered.files.get("bank_file", {}).items()}
    replayed = {sd: lesson.target_se_starts(sd) for sd in LESSON_SETS.values() if sd}
    bokeh = package_files("bokeh").joinpath("server/static/js/bokeh.min.js").read_bytes()
    parts = {
        "runtime": bundles.runtime_files(runtime),
        "static": bundles.read_tree(ASSETS / "static") | {"bokeh.min.js": bokeh},
        "app": {
            "worker.js": script("standalone/worker").encode(),
            "catlab.bin": bundles.catlab_bundle(Prepared(banks, replayed)),
        },
    }
    folders = {part: f"files/{part}-{_fingerprint(files)}/" for part, files in parts.items()}
    site = {folders[part] + name: it for part, files in parts.items() for name, it in files.items()}
    site["licences.txt"] = _licences(runtime)
    site[".nojekyll"] = b""  # or GitHub Pages would make a site of its own out of this one

    options = replace(options, takes_uploads=False)
    paths = {"index.html": "home", **{f"{name}/index.html": name for name in ("home", *BUILT)}}

    def pages(edition: str) -> Files:
        return {path: _page(name, path, options, folders, edition).encode() for path, name in paths.items()}

    edition = _fingerprint(pages(""))
    return site | pages(edition) | {EDITION: edition.encode()}


def _page(name: str, path: str, options: Options, folders: dict[str, str], edition: str) -> str:
    root = "../" if "/" in path else "./"

    def link(page: str) -> str:
        return root if page == "home" else f"{root}{page}/"

    def relink(found: re.Match[str]) -> str:
        page, rest, attributes, text = found.groups("")
        if page in ("home", *BUILT):
            return f'<a href="{link(page)}{rest}"{attributes}>{text}</a>'
        return f"{text} (needs a server)" if page in PAGES else found[0]

    layout = Layout(PAGES, options, link, lambda it: root + folders["static"] + it, PAGES.keys() - set(BUILT))
    context: dict[str, Any] = {"root": root, "edition": edition, "edition_file": EDITION}
    if name == "home":
        context |= layout.home()
    else:
        visit = Visit(PAGES[name], "", options)
        context |= layout.page(visit, Screen(visit).state())
        host = {part: root + folders[part] for part in ("runtime", "app")}
        host["settings"] = json.dumps(list(visit.settings.values()))
        host["yes"] = json.dumps([word for word, is_on in SWITCH_WORDS.items() if is_on])
        context["host"] = host
    html = TEMPLATES.get_template("standalone.html").render(context)
    return _PAGE_LINK.sub(relink, html)


def _licences(runtime: Runtime) -> bytes:
    opening = (
        "catlab built this site. It carries the software and fonts below, each under its own licence.\n"
        f"Pyodide's source code is at https://github.com/pyodide/pyodide/tree/{PYODIDE_VERSION}\n"
        "Python and NumPy are unchanged, except that files which the pages do not use are left out.\n"
    )
    texts = (f"\n\n==== {name} ====\n\n".encode() + it for name, it in bundles.licences(runtime).items())
    return opening.encode("utf-8-sig") + b"".join(texts)  # the mark, as a server may name no encoding


def _fingerprint(files: Files) -> str:
    listing = json.dumps({name: sha256(content).hexdigest() for name, content in files.items()})
    return sha256(listing.encode()).hexdigest()[:12]
