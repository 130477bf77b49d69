"""Stopping a call that takes too much time or memory."""

import os
import re
import signal
import sys
import threading
import time
import traceback
from contextlib import ExitStack
from functools import cache
from types import FrameType
from typing import Any

import psutil

MOST_BYTES = 300e6
PATIENCE = 15  # waiting uses no processor time, so it may last this many times the limit
GLANCE, ALARM = 0.005, 0.25  # seconds between two looks at the meters
PACKAGE = os.path.dirname(os.path.dirname(__file__))
NOT_THE_LEARNERS = (os.path.dirname(os.__file__) + os.sep, PACKAGE + os.sep, "<frozen")


@cache
def is_learners(filename: str) -> bool:
    in_library = re.search(r"(site|dist)-packages|\.pyx|\.pxi", filename)
    return not (in_library or filename.startswith(NOT_THE_LEARNERS))


class NeverFinishes(BaseException):
    """The call was stopped. Not an Exception, so that `except Exception` lets it through."""

    def __init__(self, watchdog: "Watchdog") -> None:
        super().__init__("we stopped the call, because it took too much time or memory")
        self.watchdog = watchdog

    def __del__(self) -> None:
        # Python switches off a trace function that raises. If a bare `except:` swallows this
        # error, we switch it on again, and the next line, outside the `try`, raises another.
        self.watchdog.resume()


class Watchdog:
    """Looks at the meters between the steps of a call, through Python's trace function.

    The limit is on the thread's own processor time, which a busy machine does not use up.
    """

    def __init__(self, seconds: float) -> None:
        self.seconds, self.used = seconds, 0.0
        self.stopped_for: str | None = None  # "time", "memory" or "interrupt"
        self._caller: FrameType | None = None
        self._due = time.monotonic() + GLANCE
        self._modules, self._start = 0, (0.0, 0.0, 0)

    def call(self, function: Any) -> Any:
        tracer = sys.gettrace()
        with ExitStack() as undo:
            if threading.current_thread() is threading.main_thread():
                before = signal.signal(signal.SIGINT, self._interrupt)
                undo.callback(signal.signal, signal.SIGINT, before)
                # An alarm also reaches into one endless step, such as 9 ** 9 ** 9.
                if sys.platform != "win32":
                    before = signal.signal(signal.SIGALRM, self._look)
                    undo.callback(signal.signal, signal.SIGALRM, before)
                    timer = signal.setitimer(signal.ITIMER_REAL, ALARM, ALARM)
                    undo.callback(signal.setitimer, signal.ITIMER_REAL, *timer)
            try:
                self._caller = sys._getframe()
                sys.settrace(self.on_call)
                return function()
            finally:
                self._caller = None
                sys.settrace(tracer)

    def resume(self) -> None:
        if frames := self.frames():
            sys.settrace(self.on_call)
            for frame in frames:
                if is_learners(frame.f_code.co_filename):
                    frame.f_trace = self.on_step

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        if time.monotonic() > self._due and not self.stopped_for:
            self._look()
        return self.on_step if is_learners(frame.f_code.co_filename) else None

    def on_step(self, frame: FrameType, event: str, _: object) -> Any:
        if event == "line" and (self.stopped_for or time.monotonic() > self._due):
            self._look()
        return self.on_step

    def _look(self, *_: object) -> None:
        self._due = time.monotonic() + GLANCE
        frames = self.frames()
        if not frames or any("<frozen importlib" in each.f_code.co_filename for each in frames):
            return
        now = (time.thread_time(), time.monotonic(), psutil.Process().memory_info().rss)
        if len(sys.modules) > self._modules:  # a first import may be slow and large: start again
            self._modules, self._start = len(sys.modules), now
        self.used, waited, grown = (b - a for a, b in zip(self._start, now, strict=True))
        if self.used > self.seconds or waited > PATIENCE * self.seconds:
            self.stopped_for = self.stopped_for or "time"
        if grown > MOST_BYTES:
            self.stopped_for = self.stopped_for or "memory"
        if self.stopped_for:
            raise NeverFinishes(self)

    def _interrupt(self, *_: object) -> None:
        self.stopped_for = "interrupt"
        if self.frames():
            raise NeverFinishes(self)

    def frames(self) -> list[FrameType]:
        """The frames of the call, or none if we are not inside it."""
        frames = [frame for frame, _ in traceback.walk_stack(sys._getframe(1))]
        return frames[: frames.index(self._caller)] if self._caller in frames else []
