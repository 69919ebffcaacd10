"""Reading response files: python -m benchmarks.reading [OLD]

OLD is the widgets folder of another checkout, whose reader is timed on the same files.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from .timing import heading, row

# Each reading has a process of its own, so that its peak memory is its own.
READ = """
import resource, sys, time
sys.path[:0] = sys.argv[2:]
import bs4, pandas
from catlab.data import prepare, read_responses
times = []
for _ in range(2):
    began = time.process_time()
    shape = prepare(read_responses(sys.argv[1])).responses.shape
    times.append(time.process_time() - began)
print(min(times), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024, *shape)
"""


def answers(people: int, items: int) -> np.ndarray:
    rng = np.random.default_rng(0)
    chance = 1 / (1 + np.exp(rng.normal(size=items) - rng.normal(size=(people, 1))).astype(np.float32))
    return (rng.random((people, items), np.float32) < chance).astype(np.uint8)


def write_wide(path: Path, people: int, items: int) -> None:
    cells = np.full((people, 2 * items), ord(","), np.uint8)
    cells[:, 1::2] = answers(people, items) + ord("0")
    with path.open("wb") as file:
        file.write(",".join(["id", *(f"q{item}" for item in range(items))]).encode())
        file.writelines(b"\np%d%s" % (person, line.tobytes()) for person, line in enumerate(cells))


def write_long(path: Path, people: int, items: int) -> None:
    with path.open("w") as file:
        file.write("id,item,resp\n")
        for person, line in enumerate(answers(people, items).tolist()):
            file.writelines(f"{person},item_{item},{answer}\n" for item, answer in enumerate(line))


FILES = {
    "A class, 120 × 25": (write_wide, 120, 25),
    "Long, 1.6 million rows": (write_long, 5388, 304),
    "30 million cells, 100,000 × 300": (write_wide, 100_000, 300),
    "30 million cells, 1,000,000 × 30": (write_wide, 1_000_000, 30),
    "30 million cells, 6,000 × 5,000": (write_wide, 6000, 5000),
}


def main() -> None:
    readers = {"now": []} | ({"old": sys.argv[1:2]} if sys.argv[1:] else {})
    heading("File", *(f"{unit}, {name}" for name in readers for unit in ("CPU seconds", "Peak MB")))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "responses.csv"
        for title, (write, *shape) in FILES.items():
            write(path, *shape)
            figures = []
            for source in readers.values():
                printed = subprocess.check_output([sys.executable, "-c", READ, path, *source], text=True)
                seconds, megabytes, *read = printed.split()
                assert list(map(int, read)) == shape
                figures += [float(seconds), megabytes]
            row(title, *figures)


if __name__ == "__main__":
    main()
