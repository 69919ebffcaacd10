"""Building a site and hosting it on a plain file server. The benchmark uses these too."""

import os
import sys

from catlab.cli import main
from tests.browser.driving import Program, free_port

RUNTIME = os.environ.get("CATLAB_TEST_RUNTIME", "")
NEEDS_RUNTIME = "Pyodide and NumPy in a folder named in CATLAB_TEST_RUNTIME; see docs/contributing.md"
PREFIX = "course/week 7"


class FileServer(Program):
    """`python -m http.server`, with the site in a subfolder."""

    def __init__(self, folder):
        port = free_port()
        super().__init__(folder, [sys.executable, "-m", "http.server", "--bind=127.0.0.1", str(port)], port)
        self.site = self.folder / PREFIX
        self.url += "/" + PREFIX.replace(" ", "%20")

    def build(self, *flags):
        assert main(["build", str(self.site), "--runtime", RUNTIME, *map(str, flags)]) == 0
        return self
