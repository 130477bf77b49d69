"""`check` always comes back, and a right answer is never stopped."""

import itertools
import signal
import sys
import threading
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.naive_bayes import GaussianNB

from nbhelpers import Course, Function
from nbhelpers.checker import trials, watchdog

COURSE = Course("limits", [Function(name="double", solution=lambda x: 2 * x, cases=[(3,), (4,)])])


@pytest.fixture(autouse=True)
def short_limits(monkeypatch):
    monkeypatch.setattr(trials, "LEAST_SECONDS", 0.1)
    monkeypatch.setattr(watchdog, "MOST_BYTES", 50e6)


def appends(x):
    values = np.array([])
    while x > 0:
        values = np.append(values, x)


def fits(x):
    while x > 0:
        GaussianNB().fit([[0.0], [1.0]], [0, 1])


def swallows(x):
    while True:
        try:  # noqa: SIM105
            x += 1
        except:  # noqa: E722
            pass


def swallows_in_layers(x):
    while True:
        try:
            swallows(x)
            fits(x)
        except BaseException:
            continue


def swallows_and_returns(x):
    try:
        appends(x)
    except:  # noqa: E722
        return 2 * x


def squares(x):
    while True:
        x *= x


def sorts(x):
    while True:
        np.sort(np.arange(300_000.0)[::-1])


def doubles_a_list(x):
    values = [x]
    while True:
        values = values + values


def prints(x):
    while True:
        print("still here " * 1000)


def sleeps(x):
    while True:
        time.sleep(0.05)


ENDLESS = [appends, fits, swallows, swallows_in_layers, swallows_and_returns, squares, sorts]


@pytest.mark.parametrize("answer", [*ENDLESS, doubles_a_list, prints, sleeps])
def test_an_endless_answer_is_stopped_with_no_help_from_signals(answer):
    # Only the main thread gets signals, so this is what happens on Windows.
    with ThreadPoolExecutor() as pool:
        verdict = pool.submit(COURSE.check, "double", answer).result()
    assert verdict.mistake == "never-finishes"
    assert len(verdict.message) < 2000


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no alarm signal")
@pytest.mark.parametrize("answer", [lambda x: 9**9**9**x, lambda x: time.sleep(1e5), swallows])
def test_one_endless_step_is_stopped(answer):
    assert COURSE.check("double", answer).mistake == "never-finishes"
    assert signal.getitimer(signal.ITIMER_REAL) == (0, 0)


def test_memory_is_limited_apart_from_time(monkeypatch):
    monkeypatch.setattr(trials, "LEAST_SECONDS", 100)
    assert "memory" in COURSE.check("double", doubles_a_list).advice


@pytest.mark.parametrize(
    "answer",
    [
        lambda x: np.broadcast_to(1.0, (5000, 5000)),
        lambda x: [[0] * 10_000] * 10_000,
        lambda x: {"values": range(10**9)},
        lambda x: itertools.repeat(x),
    ],
)
def test_a_huge_result_is_never_copied(answer, monkeypatch):
    monkeypatch.setattr(trials, "LEAST_SECONDS", 100)
    tracemalloc.start()
    verdict = COURSE.check("double", answer)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert verdict.mistake == "too-large"
    assert peak < 30e6


def test_a_number_too_long_to_print_is_only_wrong():
    assert COURSE.check("double", lambda x: 10**5000).status == "failed"


def test_a_slow_and_large_first_import_is_not_held_against_the_answer(tmp_path, monkeypatch):
    (tmp_path / "heavy_library.py").write_text(
        "import time\n"
        "held = b'x' * 80_000_000\n"
        "end = time.thread_time() + 0.4\n"
        "while time.thread_time() < end:\n"
        "    pass\n",
        encoding="utf-8",
    )
    monkeypatch.syspath_prepend(tmp_path)

    def answer(x):
        time.sleep(0.01)
        import heavy_library

        del heavy_library
        return 2 * x

    assert COURSE.check("double", answer).status == "passed"
    del sys.modules["heavy_library"]


def test_waiting_for_a_busy_machine_is_not_held_against_the_answer():
    def answer(x):
        for _ in range(10):
            time.sleep(0.02)
        return 2 * x

    assert COURSE.check("double", answer).status == "passed"


def test_an_interrupt_gets_past_a_bare_except(monkeypatch):
    monkeypatch.setattr(trials, "LEAST_SECONDS", 100)

    def answer(x):
        threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]).start()
        swallows(x)

    with pytest.raises(KeyboardInterrupt):
        COURSE.check("double", answer)
