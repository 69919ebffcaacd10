"""The lab: post-hoc CATs on real responses."""

from ...ui.scene import Page
from ..own_bank import with_own_bank
from .bank_model import bank_by_responses
from .settings import LabSettings
from .view import scene

# Its scenes also depend on which real tables have been downloaded.
PAGE = Page(
    "lab", "Lab", LabSettings, with_own_bank(scene, bank_by_responses), entrance="?view=data", is_shared=False
)
