"""One CAT's drags: the processor time from a request to its state, with nothing remembered.

python -m benchmarks.one_cat
"""

import json
import time
from statistics import median

import numpy as np
from threadpoolctl import threadpool_limits

from catlab.ui.screen import Screen
from tests.pages import visit

from .timing import heading, row

DRAGS = [
    ("step=9", "theta"),
    ("step=9&seed=1", "step"),
    ("step=9&view=why&seed=2", "theta"),
    ("step=9&view=update&likelihood=1&seed=3", "theta"),
    ("step=9&view=history&seed=4", "theta"),
    ("view=item&second=1", "b"),
    ("view=choose&picks=3.44.70.&seed=5", "theta"),
    ("view=choose&picks=3.44.70.", "target"),
    ("step=40&length=40&bank=licensing&select=mei&estimator=wle", "theta"),
]


def milliseconds(query: str, name: str) -> float:
    screen, times = Screen(visit(f"one_cat?{query}")), []
    low, high = screen.visit.settings.controls()[name].bounds
    for value in np.linspace(low, screen.visit.settings.limits().get(name, high), 15):
        began = time.process_time()
        screen.answer(json.dumps({"set": name, "value": value}))
        times.append(time.process_time() - began)
    return 1000 * median(times)


if __name__ == "__main__":
    threadpool_limits(1)
    heading("Address", "Dragging", "Median, ms")
    for query, name in DRAGS:
        row(f"`{query}`", name, milliseconds(query, name))
