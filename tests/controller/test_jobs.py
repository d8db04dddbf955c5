import threading
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QObject

from voronoi_gui.controller import runtime
from voronoi_gui.controller.jobs import Jobs, Task
from voronoi_gui.core.checks import InputError
from voronoi_gui.core.progress import Cancelled


@pytest.fixture
def jobs(qtbot):
    owner = QObject()
    jobs = Jobs(owner)
    yield jobs
    jobs.close()


def until_stopped(task):
    try:
        while True:
            task.report(0.5)
    except Cancelled:
        return "partial"


def test_a_replaced_job_never_delivers(jobs, qtbot):
    arrived = []
    jobs.start("slot", until_stopped, arrived.append)
    jobs.start("slot", lambda _: threading.current_thread().name, arrived.append)
    qtbot.waitUntil(lambda: jobs.idle)
    assert arrived == ["voronoi-slot"]


def test_a_stopped_job_shows_its_progress_and_hands_back_what_it_has(jobs, qtbot):
    arrived = []
    with qtbot.waitSignal(jobs.progressed) as shown:
        jobs.start("slot", until_stopped, arrived.append, "Working")
    jobs.stop()
    qtbot.waitUntil(lambda: jobs.idle)
    assert (shown.args, arrived) == (["Working", 0.5], ["partial"])


def test_bad_input_becomes_a_message(jobs, qtbot):
    def refuse(_):
        raise InputError("No.")

    with qtbot.waitSignal(jobs.refused) as refused:
        jobs.start("slot", refuse, pytest.fail)
    assert refused.args == ["No."]


@pytest.mark.parametrize(("busy_for", "resumes_at"), [(0.01, 0.01), (0.02, 0.12), (5, 5)])
def test_a_worker_gives_way_to_a_busy_window_but_not_for_long(monkeypatch, busy_for, resumes_at):
    times = [0]
    clock = SimpleNamespace(monotonic=lambda: sum(times), sleep=times.append)
    monkeypatch.setattr(runtime, "time", clock)
    task = Task(runtime.Pulse())
    times.append(busy_for)
    task.report()
    assert sum(times) == pytest.approx(resumes_at, abs=0.003)
