"""Users' files, and the built-in and downloadable data sets."""

from .banks import read_bank
from .dataset import Dataset
from .layout import Choices, Layout, Unsettled
from .responses import apply_layout, prepare, propose, read_responses
from .writing import bank_table, result_table, write_csv

__all__ = [
    "Choices",
    "Dataset",
    "Layout",
    "Unsettled",
    "apply_layout",
    "bank_table",
    "prepare",
    "propose",
    "read_bank",
    "read_responses",
    "result_table",
    "write_csv",
]
