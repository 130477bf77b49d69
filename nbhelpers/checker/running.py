"""Calling an answer so that nothing it does can escape."""

import inspect
import io
import linecache
import traceback
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from nbhelpers.checker.values import LONGEST_TEXT, TooLarge, plain, same, shortened
from nbhelpers.checker.watchdog import NeverFinishes, Watchdog, is_learners

SECONDS = 10.0  # of processor time for one call, unless the caller sets its own limit


@dataclass
class Outcome:
    """What one call did."""

    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    changed: int | None = None  # the position of an argument that was changed in place

    @property
    def stopped(self) -> str:
        """Why we stopped the call, as the key of a message, or "" if we did not."""
        if isinstance(self.error, NeverFinishes):
            return f"never-finishes: {self.error.watchdog.stopped_for}"
        return "too-large" if isinstance(self.error, TooLarge) else ""

    def error_text(self) -> str:
        return shortened("".join(traceback.format_exception_only(self.error)).strip())

    def error_line(self) -> str:
        frames = traceback.extract_tb(self.error.__traceback__ if self.error else None)
        own = [frame for frame in frames if is_learners(frame.filename)]
        return quote(own[-1].filename, own[-1].lineno or 0) if own else ""


class _Beginning(io.StringIO):
    """Keeps no more of what is printed than a verdict can show."""

    def write(self, text: str) -> int:
        if self.tell() <= LONGEST_TEXT:
            super().write(text[: 2 * LONGEST_TEXT])
        return len(text)


def run(function: Callable, arguments: tuple, watchdog: Watchdog | None = None) -> Outcome:
    """Call a function on copies of the arguments. Only an interrupt gets out."""
    watchdog = watchdog or Watchdog(SECONDS)
    outcome, copies, printed = Outcome(), deepcopy(arguments), _Beginning()
    with redirect_stdout(printed), redirect_stderr(_Beginning()), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            with np.errstate(all="ignore"):
                outcome.value = watchdog.call(lambda: plain(function(*copies)))
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            traceback.clear_frames(error.__traceback__)  # their variables may be huge
            outcome.error = error
    if watchdog.stopped_for == "interrupt":
        raise KeyboardInterrupt
    if watchdog.stopped_for and not outcome.stopped:
        outcome = Outcome(error=NeverFinishes(watchdog))
    outcome.printed = shortened(printed.getvalue().strip())
    for position, (before, after) in enumerate(zip(arguments, copies, strict=True)):
        # If even a fresh copy does not compare equal, a difference proves nothing.
        if np.iterable(before) and not _equal(after, before) and _equal(deepcopy(before), before):
            outcome.changed = position
    return outcome


def _equal(a: Any, b: Any) -> bool:
    try:
        return same(plain(a), plain(b), 0)
    except TooLarge:
        return False


class _Untouchable:
    __eq__ = __bool__ = __format__ = None  # type: ignore[assignment]


def is_stub(function: Any) -> bool:
    """Whether a function uses no name, touches no argument and returns nothing, as `...` does."""
    if not (inspect.isfunction(function) or inspect.ismethod(function)):
        return False
    code, parameters = function.__code__, function.__code__.co_argcount
    names = {*code.co_names, *code.co_freevars, *code.co_varnames[parameters:]}
    if names - {"NotImplementedError", *inspect.signature(function).parameters}:
        return False
    arguments = (_Untouchable(),) * (parameters - inspect.ismethod(function))
    outcome = run(function, arguments, Watchdog(0.5))
    if outcome.error:
        return isinstance(outcome.error, NotImplementedError)
    return outcome.value is None or outcome.value is ...


def quote(filename: str, number: int) -> str:
    return shortened(f"line {number}: {linecache.getline(filename, number).strip()}")
