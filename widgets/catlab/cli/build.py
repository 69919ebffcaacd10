"""Write the lesson pages as a site that any file server can host, with Python running in the browser."""

import argparse
import shlex
import sys
from pathlib import Path

from ..engine.checks import InputError
from .common import check_folders, progress_bar


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", type=Path, metavar="DIR", help="a new or empty folder, or one that an earlier build made")
    add("--lessons", type=Path, metavar="DIR", help="a folder with your edited copies of the page texts")
    add("--data", type=Path, metavar="DIR", help="a folder of banks to publish; responses are left out")
    add("--runtime", type=Path, metavar="DIR", help="a folder with Pyodide and NumPy, to download nothing")


def main(options: argparse.Namespace) -> None:
    # Imported here, as the other commands need no pages.
    from ..standalone.banks import publishable
    from ..standalone.folder import built_before, write_site
    from ..standalone.runtime import fetch_runtime, read_runtime
    from ..standalone.site import site_files
    from ..ui.options import Options

    check_folders(options, "lessons", "data", "runtime")
    try:
        hosting = Options(lessons=options.lessons, data=publishable(Options(data=options.data).offered))
        built_before(options.folder)  # refuses before anything is downloaded
        runtime = read_runtime(options.runtime) if options.runtime else fetch_runtime(progress_bar)
        files = site_files(runtime, hosting)
        write_site(options.folder, files)
    except OSError as error:
        raise InputError(f"{error.filename or options.folder}: {error.strerror}.") from None

    for warning in hosting.offered.warnings:
        print(f"catlab: {warning}", file=sys.stderr)
    for kind, fate in (("bank_file", "Banks put in"), ("responses_file", "Left out, as they are responses")):
        if names := hosting.offered.files.get(kind):
            print(f"{fate}: {', '.join(names)}")
    print(f"The site is in {options.folder} ({sum(map(len, files.values())) / 1e6:.0f} MB). To try it:")
    print(f"  python -m http.server --bind 127.0.0.1 --directory {shlex.quote(str(options.folder))}")
