from threading import Event

from catlab.ui.ahead import work_ahead
from catlab.ui.jobs import Hurried


def test_work_is_begun_once_and_only_by_a_host_that_runs_jobs():
    key, runs, done = object(), [], Event()

    def ask():
        work_ahead(key, lambda: (runs.append(1), done.set()))

    ask()
    assert not done.wait(0.05)
    for _ in range(600):  # other work may be ahead of it
        Hurried().do(ask)
        if done.wait(0.1):
            break
    Hurried().do(ask)
    assert runs == [1]
