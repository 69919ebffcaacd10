"""The pages' pictures for your own bank and results, as whole Bokeh figures.

Pass them to `show`, or put them in any Panel layout.
"""

from .drawing import figure, show

__all__ = ["figure", "show"]
