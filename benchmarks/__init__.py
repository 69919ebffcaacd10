"""Speed measurements. Run one with `python -m benchmarks.NAME`; docs/performance.md has the figures."""

import os

# One thread for everything that is timed, set before NumPy or a peer can start more.
for variable in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "RAYON_NUM_THREADS", "NUMEXPR_NUM_THREADS"):
    os.environ[variable] = "1"
