"""Where the pages, their texts and their assets are, in a checkout and in a wheel alike."""

from importlib.resources import files
from pathlib import Path

ASSETS = Path(str(files("catlab.assets")))
# Found through its neighbour: if it had an __init__.py, `panel serve lessons/*.py` would serve that too.
LESSONS = ASSETS.with_name("lessons")
