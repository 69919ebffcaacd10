"""Users' files, and the built-in and downloadable data sets."""

from .banks import read_bank
from .matching import Dataset, prepare
from .responses import read_responses
from .writing import bank_table, result_table, write_csv

__all__ = ["Dataset", "bank_table", "prepare", "read_bank", "read_responses", "result_table", "write_csv"]
