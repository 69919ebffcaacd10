"""The pages. Each folder has its settings, its results as pure functions, and its view of them.

>>> stopping = Stopping(rule="se", target=0.25)
>>> stopping.bank_sd = 0.5
>>> stopping.address
'rule=se&target=0.25&bank_sd=0.5'
"""

from .pages import PAGES, Exposure, ItemBank, Lab, Live, OneCat, Stopping
from .site import Site

__all__ = ["PAGES", "Exposure", "ItemBank", "Lab", "Live", "OneCat", "Site", "Stopping"]
