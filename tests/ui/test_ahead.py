from threading import Event

from catlab.apps.exposure import view
from catlab.ui.ahead import work_ahead
from catlab.ui.jobs import Hurried
from tests.pages import visit


def is_done_ahead(key, compute):
    done = Event()
    for _ in range(300):  # other work may be ahead of it
        Hurried().do(lambda: work_ahead(key, lambda: (done.set(), compute())))
        if done.wait(0.1):
            return True
    return False


def test_work_is_begun_once_and_only_by_a_host_that_runs_jobs():
    key, runs = object(), []
    work_ahead(key, lambda: runs.append("without jobs"))
    assert is_done_ahead(key, lambda: runs.append("first"))
    assert is_done_ahead(object(), lambda: None)  # so the first is over
    Hurried().do(lambda: work_ahead(key, lambda: runs.append("again")))
    assert is_done_ahead(object(), lambda: None)
    assert runs == ["first"]


def test_a_fault_is_logged_and_does_not_stop_later_work(caplog):
    assert is_done_ahead(object(), lambda: 1 / 0)
    assert is_done_ahead(object(), lambda: None)
    assert "ZeroDivisionError" in caplog.text


def test_other_ceilings_cost_nothing_until_they_are_tuned(monkeypatch):
    asked, tuned = [], []
    monkeypatch.setattr(view, "work_ahead", lambda *request: asked.append(request))
    monkeypatch.setattr(view, "outcome", lambda setup, design, among: tuned.append(design))
    with monkeypatch.context() as without_designs:
        without_designs.setattr(view, "Control", None)
        for more in ("ceiling=0.3", "ceiling=0.5", "length=10", "start=2"):
            assert visit(f"exposure?method=sympson_hetter&{more}").problem == ""
    for _, tune in asked:
        tune()
    size = len(tuned) // len(asked)
    designs = [frozenset(tuned[at : at + size]) for at in range(0, len(tuned), size)]
    keys = [key for key, _ in asked]
    assert list(map(keys.index, keys)) == list(map(designs.index, designs)) == [0, 0, 2, 3]
