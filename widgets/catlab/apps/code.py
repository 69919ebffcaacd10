"""The Python that a page shows under “Show the code”."""

import re

CLASSES = "Balance|Design|Interval|Population|Prior|RandomStart|Randomesque|SPRT|Strata|SympsonHetter"
IMPORTS = (
    ("import numpy as np", r"np"),
    ("import catlab", r"catlab"),
    ("from catlab import {}", f"plot|{CLASSES}"),
    ("from catlab.data import {}", r"builtin|downloads|prepare|read_bank|read_responses"),
    ("from catlab.studies import {}", r"crossfit|diagnostics|digit_span|lengths|lesson|posthoc|trace"),
)


def script(*lines: str) -> str:
    """These lines, after the imports that they need."""
    body, imports = "\n".join(lines), []
    for statement, pattern in IMPORTS:
        if names := sorted(set(re.findall(rf"(?<![\w.'])({pattern})[.(]", body))):
            imports.append(statement.format(", ".join(names)))
    return "\n".join([*imports, "", body])
