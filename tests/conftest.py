import os
from pathlib import Path

import pytest
from hypothesis import settings
from threadpoolctl import threadpool_limits

import catlab  # noqa: F401  (loads BLAS, so that the limit below reaches it)

threadpool_limits(1)
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real():
    """Other people's data, which the project cannot ship: docs/contributing.md says what it is."""
    folder = Path(os.environ.get("CATLAB_REAL_DATA", Path(__file__).parents[2] / "shared" / "real"))
    if not folder.is_dir():
        pytest.skip("the real data sets are not here")
    return folder
