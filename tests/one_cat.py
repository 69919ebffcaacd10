"""Helpers for the One CAT page's tests."""

from catlab.ui.words import to_text
from tests.pages import visit


def scene(query):
    visitor = visit(f"one_cat?{query}")
    assert (visitor.problem, visitor.notices) == ("", [])
    return visitor.scene


def figures(shown):
    return {to_text(figure.label): figure.value for figure in shown.figures}


def marks(picture):
    return {to_text(mark.label): mark for mark in picture.marks if getattr(mark, "label", "")}
