import pytest

from catlab import InputError
from catlab.data.downloads import REAL_TABLES


def test_a_table_is_fetched_with_progress_and_cached(warehouse):
    table, shares = REAL_TABLES["cmsce"], []
    with pytest.raises(InputError, match="catlab fetch cmsce"):
        table.load()
    table.fetch(shares.append)
    warehouse.stop()
    assert shares[-1] == 1
    assert table.load().responses.shape == (60, 8)


@pytest.mark.parametrize(
    ("path", "cause"),
    [("/login", "401"), ("/cut", "cut off"), ("/other", "should have 60 people"), (None, "offline")],
)
def test_a_failure_says_why_and_leaves_nothing_behind(warehouse, path, cause):
    warehouse(path) if path else warehouse.stop()
    table = REAL_TABLES["cmsce"]
    with pytest.raises(InputError, match=f"{cause}.*simulated stand-in"):
        table.fetch()
    assert not list(table.path.parent.glob("*"))
