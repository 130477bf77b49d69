"""What wrong results have in common, seen by comparing them with the right ones."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations
from typing import Any

import numpy as np

from nbhelpers.checker.kinds import Mistake
from nbhelpers.checker.slips import slip
from nbhelpers.checker.values import ROUNDING, is_numeric, same, shown

Pairs = Sequence[tuple[Any, Any]]  # (got, expected) for each input. The first pair differs.


def of_tuple(got: Any, expected: np.ndarray) -> Mistake:
    """A tuple of whole numbers may be a shape, and then its own shape would only confuse."""
    if not is_numeric(got) or got.ndim != 1:
        return slip("wrong-type: tuple")
    if len(got) != len(expected):
        return slip("wrong-axes")
    return slip("wrong-length", np.argmax(got != expected))


def of_form(pairs: Pairs, axes: Sequence[str] = ()) -> Mistake | None:
    """The wrong type or shape, whatever the values are."""
    got, expected = pairs[0]
    if isinstance(expected, set) and isinstance(got, np.ndarray) and got.ndim == 1:
        return None
    if _kind(got) != _kind(expected):
        return slip("wrong-type", _described(expected), _described(got))
    if isinstance(expected, dict) and got.keys() != expected.keys():
        return slip("wrong-keys", shown(list(expected)))
    if not isinstance(expected, np.ndarray):
        return None
    wanted = f"{expected.shape}, that is ({', '.join(axes)})" if axes else f"{expected.shape}"
    if all(isinstance(a, np.ndarray) and a.ndim == got.ndim <= 4 for a, _ in pairs):
        for order in permutations(range(got.ndim)):
            if all(same(a.transpose(order), b) for a, b in pairs):
                return slip("transposed", wanted)
    if got.shape == expected.shape:
        return None
    if expected.ndim == 0:
        return slip("wrong-shape: many", got.shape)
    if got.ndim == 0:
        return slip("wrong-shape: one", wanted)
    then = ""
    if all(getattr(a, "shape", ())[::-1] == getattr(b, "shape", ()) for a, b in pairs):
        then = "Are your axes swapped? `.T` swaps them back."
    elif got.ndim == expected.ndim:
        axis = next(k for k in range(got.ndim) if got.shape[k] != expected.shape[k])
        which = f"{axis} ({axes[axis]})" if axis < len(axes) else axis
        then = f"Axis {which} has length {got.shape[axis]} and should have {expected.shape[axis]}."
    return slip("wrong-shape", got.shape, wanted, then=then)


def _kind(value: Any) -> str:
    if isinstance(value, np.ndarray):
        kinds = {"U": "text", "c": "complex numbers"}
        return "numbers" if is_numeric(value) else kinds.get(value.dtype.kind, "other values")
    if isinstance(value, tuple):
        return f"a list or tuple of {len(value)} items of mixed types or lengths"
    return f"a value of type `{type(value).__name__}`"


def _described(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim:
        return f"a list, tuple or array of {_kind(value)}"
    return "a number" if is_numeric(value) else _kind(value)


def _as_floats(pairs: Pairs) -> Pairs:
    comparable = all(is_numeric(a) and is_numeric(b) and a.shape == b.shape for a, b in pairs)
    return [(a.astype(float), b.astype(float)) for a, b in pairs] if comparable else []


def of_values(pairs: Pairs, tolerance: float = ROUNDING) -> Mistake | None:
    """One change that turns each right result into the learner's."""
    if any(np.any(~np.isfinite(a) & np.isfinite(b)) for a, b in _as_floats(pairs[:1])):
        return slip("not-finite")
    if not (pairs := _as_floats(pairs)):
        return None

    def always(change: Callable[[Any], Any], tolerance: float = tolerance) -> bool:
        return all(same(a, np.asarray(change(b)), tolerance) for a, b in pairs)

    got, expected = (each.flat[np.argmax(np.abs(pairs[0][1]))] for each in pairs[0])
    factor, offset = got / expected, got - expected
    # One number is some multiple of any other, and often 1 away from it: that proves nothing.
    several = len(np.unique(np.concatenate([b.ravel() for _, b in pairs]))) > 2
    rounded = any(always(partial(np.round, decimals=digits), 1e-9) for digits in range(1, 7))
    # Whether fractions are cut off may depend on the type of the input.
    truncated = all(same(a, b) or same(a, np.trunc(b)) for a, b in pairs)
    shifted = all(same(np.asarray(a - offset), b, lenient=True) for a, b in pairs)
    holds = {
        "wrong-sign": always(np.negative),
        "percent": always(lambda x: 100 * x),
        "complement": always(lambda x: 1 - x),
        "upside-down": always(lambda x: 1 / x),
        "log-not-wanted": always(np.log),
        "log-missing": always(np.exp),
        "reversed": always(np.flip),
        "off-by-one: high": several and always(lambda x: x + 1),
        "off-by-one: low": several and always(lambda x: x - 1),
        "squared": several and always(np.square),
        "square-root": several and always(np.sqrt),
        "constant-result": several and len(pairs) > 2 and all(np.all(a == got) for a, _ in pairs),
        "rounded": (rounded and pairs[0][0].any()) or always(lambda x: x, 0.002),
        "truncated": several and truncated and any(a.any() for a, _ in pairs),
        "constant-factor": several and factor != 0 and always(lambda x: factor * x),
        "constant-offset": several and shifted,
    }
    key = next(filter(holds.get, holds), None)
    return slip(key, value=got, factor=factor, offset=offset) if key else None


def of_proportions(pairs: Pairs) -> Mistake | None:
    """Results that are off by one number, which differs from input to input."""
    pairs = [(a, b) for a, b in _as_floats(pairs) if a.size > 1]
    if sum(not same(a, b) and np.ptp(b) > 0 for a, b in pairs) < 3:
        return None
    if all(np.any(a) and same(a * np.sum(b * b) / np.sum(a * b), b) for a, b in pairs):
        return slip("wrong-scale")
    return slip("wrong-shift") if all(same(a - np.mean(a - b), b) for a, b in pairs) else None
