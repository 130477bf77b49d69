"""Finding a loop, however it is spelt: Python does more work when the input is longer."""

from collections import Counter
from collections.abc import Callable, Iterator
from types import FrameType, FunctionType, ModuleType
from typing import Any

import numpy as np

from nbhelpers.checker.display import Verdict
from nbhelpers.checker.kinds import NoLoops
from nbhelpers.checker.running import SECONDS, quote, run
from nbhelpers.checker.slips import slip
from nbhelpers.checker.values import same
from nbhelpers.checker.watchdog import Watchdog, is_learners

FEW, MANY = 8, 48
GROWTH = (MANY - FEW) / 2  # a loop takes at least this many more steps on the long input
WHY = (
    "Python takes more steps in your function as the input grows. A comprehension, `map` and "
    "`np.vectorize` are loops too. So is Python's own `sum`, unlike `array.sum()`."
)


def judge_loops(function: Callable, ban: NoLoops) -> Verdict | None:
    # Twice each, since one call may also warm a cache or collect garbage.
    few, many = (
        min((_work(function, ban.inputs(length)) for _ in range(2)), key=Counter.total)
        for length in (FEW, MANY)
    )
    if many.total() - few.total() < GROWTH:
        return None
    repeated = [line for line, more in (many - few).items() if line and more >= GROWTH]
    seen = {"Repeated": quote(*min(repeated))} if repeated else {}
    return slip(f"loops: {ban.over}", then=WHY).verdict(seen)


class _Meter(Watchdog):
    """Counts Python's steps, and the items taken out of arrays, by the learner's line."""

    def __init__(self) -> None:
        super().__init__(SECONDS)
        self.work: Counter = Counter()
        self.line: tuple[str, int] | None = None
        self.taken: list[tuple] = []

    def printing(self) -> bool:
        """Writing out an array takes a loop, but a `print` that is left in is no fault."""
        codes = [frame.f_code for frame in self.frames()]
        return any(c.co_name == "__repr__" or "arrayprint" in c.co_filename for c in codes)

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        return super().on_call(frame, event, _) or (None if self.printing() else self.on_step)

    def on_step(self, frame: FrameType, event: str, _: object) -> Any:
        at = frame.f_back if event == "return" else frame
        if at and is_learners(at.f_code.co_filename):
            self.line = at.f_code.co_filename, at.f_lineno
        if is_learners(frame.f_code.co_filename):
            super().on_step(frame, event, _)
        self.work[self.line] += 1
        return self.on_step

    def take(self, array: np.ndarray, items: int) -> None:
        if not self.printing():
            self.taken.append((array, items, self.line))


def _work(function: Callable, arguments: tuple, listen: bool = True) -> Counter:
    meter, results, plain_function = _Meter(), [], function

    class Watched(np.ndarray):
        """Built-ins such as `sum` loop with no step of Python, so we listen at the array."""

        def __iter__(self) -> Any:
            meter.take(self, len(self))
            return super().__iter__()

        def tolist(self) -> Any:
            meter.take(self, self.size)
            return super().tolist()

        def __array_finalize__(self, source: Any) -> None:
            if self.dtype == object and getattr(source, "dtype", object) != object:  # noqa: E721
                meter.take(source, self.size)  # `np.vectorize` makes each item an object

        def __array_function__(self, *call: Any) -> Any:
            return watched(super().__array_function__(*call))

        def __array_wrap__(self, array: Any, *_: Any) -> Any:
            return watched(array) if array.ndim else array[()]

    def watched(value: Any) -> Any:
        return value.view(Watched) if listen and type(value) is np.ndarray else value

    def call(*given: Any) -> None:  # returns nothing, since reading a result takes steps too
        result = function(*map(watched, given))
        results.append(list(result) if isinstance(result, Iterator) else result)

    if isinstance(function, FunctionType):
        function = _with_watched_conversions(function, watched)
    if run(call, arguments, meter).error and listen:  # it may accept only NumPy's own arrays
        return _work(plain_function, arguments, listen=False)
    result = run(lambda: results[0], ()).value
    for array, items, line in list(meter.taken):
        if not same(np.asarray(array), result):  # handing the result back as a list is no loop
            meter.work[line] += items
    return meter.work


def _with_watched_conversions(function: FunctionType, watched: Callable) -> Callable:
    """A copy of the function, whose `np.array(y)` and `np.asarray(y)` do not end the watch."""
    numpy: Any = ModuleType("numpy")
    vars(numpy).update(vars(np))
    numpy.array = lambda *given, **options: watched(np.array(*given, **options))
    numpy.asarray = lambda *given, **options: watched(np.asarray(*given, **options))
    names = {name: numpy if value is np else value for name, value in function.__globals__.items()}
    copy = FunctionType(function.__code__, names, None, function.__defaults__, function.__closure__)
    copy.__kwdefaults__ = function.__kwdefaults__
    return copy
