"""One respondent's test, step by step: its numbers, and the pictures, words and code that show them.

A step counts from 1, and nothing after it is shown.
"""

from . import code, pictures, words
from .facts import Steps

__all__ = ["Steps", "code", "pictures", "words"]
