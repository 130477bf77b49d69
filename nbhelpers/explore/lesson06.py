"""Lesson 06: arrays that stretch to meet, and the rule that says when they can."""

import re
from typing import NamedTuple

import numpy as np

from nbhelpers.explore.drawing import Panel, Scene, number
from nbhelpers.explore.live import Control, Explorable
from nbhelpers.explore.typed import TypedExplorable, Unreadable

Shape = tuple[int, ...]
GIVEN, LINED_UP, STRETCHED, RESULT, SUMMED = range(5)
STEPS = ["as given", "axes lined up", "stretched", "result", "summed"]
UFUNCS = {"==": np.equal, "*": np.multiply, "-": np.subtract}
COLOURS = ("c0", "c1", "accent")  # the first array, the second, the result
CELL = (48, 40)
MOST_AXES, MOST_DIGITS = 8, 12
# An opening pair, and then those that the lesson asks about.
PAIRS = [("(232, 1)", "(2,)"), ("(232,)", "(2,)"), ("(1, 4)", "(4, 1)"), ("(2, 3)", "(3, 2)")]


class Example(NamedTuple):
    code: str
    arrays: tuple[list, list]
    outcome: str
    axes: tuple[str, str] = ("samples", "features")  # what the result's rows and columns are
    summed: int | None = 1  # the axis to add along
    ending: str = (
        "Add along each row and the features axis is gone: one total is left for each sample."
    )


EXAMPLES = {
    "labels against classes": Example(
        "y[:, np.newaxis] == classes",
        ([[0], [2], [1], [0]], [0, 1, 2]),
        "Every label was compared with every class, so each row holds exactly one True.",
        ("samples", "classes"),
        0,
        "Add down each column and the samples axis is gone: one count is left for each class.",
    ),
    "table and row": Example(
        "table * row",
        ([[1, 2, 3], [4, 5, 6]], [10, 1, 2]),
        "Each feature's column was multiplied by its own number.",
    ),
    "table and column": Example(
        "table * column",
        ([[1, 2, 3], [4, 5, 6]], [[10], [2]]),
        "Each sample's row was multiplied by its own number.",
    ),
    "the trap": Example(
        "guess - truth",
        ([[2], [5], [9]], [1, 5, 7]),
        "We wanted three differences and got nine, with no error to warn us.",
        ("guesses", "truths"),
        None,
        "Only the diagonal pairs each guess with its own truth. Two arrays of shape (3,) would "
        "have given just those three numbers.",
    ),
}


def _padded(shape: Shape, n_axes: int = 2) -> Shape:
    return (1,) * (n_axes - len(shape)) + shape


def _meet(first: Shape, second: Shape) -> list[int | None]:
    """The rule of broadcasting: the result's length on each axis, or None where the two clash."""
    lengths = zip(_padded(first, len(second)), _padded(second, len(first)), strict=True)
    return [b if a == 1 else a if b in (1, a) else None for a, b in lengths]


def _copies(shape: Shape, grid: Shape) -> np.ndarray:
    """True for each cell of a grid that is a stretched copy of an array of this shape."""
    i, j = np.indices(grid)
    return (i >= _padded(shape)[-2]) | (j >= _padded(shape)[-1])


def _trace(panel: Panel, names: list[str], pair: list[Shape], axes: list[str], step: int) -> None:
    """Two shapes lined up from the right, with the result's shape under them."""
    result = _meet(*pair)
    width = min(84, (panel.width - 70) / max(len(result), 1))
    left = (70 + panel.width - width * len(result)) / 2
    x = left + width * (np.arange(len(result)) + 0.5)
    panel.text(x, 92, axes, "mid small soft")

    def cell(row: int, axis: int, text: str, look: str) -> None:
        font = f"font-size:{min(16, 1.35 * (width - 6) / len(text)):.0f}px"
        panel.cells((left + width * axis, [106, 152, 212][row]), (width, 42), text, look, font)

    for row, shape in enumerate(pair):
        panel.text(left - 10, 127 + 46 * row, names[row], f"end small code {COLOURS[row]}")
        for axis, size in enumerate(_padded(shape, len(result))):
            grows = step >= STRETCHED and result[axis] not in (None, size)
            added = axis < len(result) - len(shape)
            look = "tint" if not added else "hidden" if step == GIVEN else "ghost"
            text = f"1→{result[axis]}" if grows else str(size)
            cell(row, axis, text, f"bold {look} {COLOURS[row]}")
    if step >= RESULT:
        panel.line([left, left + width * len(result)], 203, "thin soft")
        panel.text(left - 10, 233, "result", "end small code accent")
        for axis, met in enumerate(result):
            text, look = ("clash", "now") if met is None else (str(met), "tint accent")
            cell(2, axis, text, look)


def _heading(name: str, shape: str, colour: str, axes: tuple[str, str], extent: Shape) -> Panel:
    """A panel for one array, with its name and shape, and the meaning of each long axis."""
    panel, (rows, columns) = Panel(width=196), extent
    panel.text(124, 12, name, f"mid small code bold {colour}")
    panel.text(124, 33, shape, "mid small code soft")
    panel.text(40, 76 + CELL[1] * rows / 2, axes[0] * (rows > 1), "mid small soft upright")
    panel.text(52 + CELL[0] * columns / 2, 64, axes[1] * (columns > 1), "mid small soft")
    return panel


def _operand(name: str, n: int, example: Example, step: int) -> Panel:
    given, array = np.shape(example.arrays[n]), np.broadcast_arrays(*example.arrays)[n]
    own, copies = _padded(given), _copies(given, array.shape)
    shape, extent = str(given if step == GIVEN else own), own
    if step >= STRETCHED and copies.any():
        shape, extent = f"{own} → {array.shape}", array.shape
    panel = _heading(name, shape, COLOURS[n], example.axes, extent)
    # A copy waits unseen on the cell that it repeats, and glides out from there.
    waiting = copies & (step < STRETCHED)
    shifts = [
        f"translate:{CELL[0] * (j % own[1] - j)}px {CELL[1] * (i % own[0] - i)}px" * int(waits)
        for (i, j), waits in np.ndenumerate(waiting)
    ]
    looks = np.select([waiting, copies], ["ghost hidden", "ghost"], "tint") + f" glide {COLOURS[n]}"
    panel.cells((52, 76), CELL, array, looks, np.reshape(shifts, array.shape))
    return panel


def _result(result: np.ndarray, example: Example, step: int) -> Panel:
    if step < RESULT:
        panel = _heading("result", "", "accent", example.axes, (0, 0))
        panel.text(124, 76 + CELL[1] * len(result) / 2, "?", "mid big soft")
        return panel
    panel = _heading("result", str(result.shape), "accent", example.axes, result.shape)
    texts = np.strings.replace(result.astype(str), "-", "−")
    looks = np.where(texts == "False", "plain", "tint accent") + " small" * (result.dtype == bool)
    if step == SUMMED and example.summed is None:
        looks = np.where(np.eye(len(result)), "now", "plain")
    panel.cells((52, 76), CELL, texts, looks)
    if step == SUMMED and example.summed is not None:
        totals, below = result.sum(axis=example.summed), 76 + CELL[1] * len(result)
        panel.text(124, below + 12, f"sum over {example.axes[example.summed]}", "mid small soft")
        panel.cells((124 - CELL[0] * len(totals) / 2, below + 24), CELL, totals, "now")
    return panel


def stretching() -> Explorable:
    """Two arrays stretch to meet, one step at a time."""

    def draw(choice: str, step: int) -> Scene:
        example = EXAMPLES[choice]
        first, sign, second = example.code.rsplit(" ", 2)
        pair, result = [np.shape(a) for a in example.arrays], UFUNCS[sign](*example.arrays)

        code = Panel(width=290)
        code.code([example.code])
        code.text(0, 64, "The shapes", "bold")
        _trace(code, [first.replace("np.newaxis", "…"), second], pair, list(example.axes), step)
        left, right = _operand(first, 0, example, step), _operand(second, 1, example, step)
        outcome = _result(result, example, step)
        for panel, before in (right, sign), (outcome, "→"):
            panel.text(8, 76 + CELL[1] * len(result) / 2, before, "mid big code")

        padding = "Both arrays have two axes already, so neither gains one."
        if len(pair[1]) == 1:
            padding = f"{second} has one axis fewer, so it gains a 1 in front: {_padded(pair[1])}."
        stretches = " and ".join(
            f"{name} is repeated {length} times {['down', 'across'][axis]}"
            for name, shape in zip([first, second], pair, strict=True)
            for axis, length in enumerate(result.shape)
            if _padded(shape)[axis] != length
        )
        words = [
            f"{first} has shape {pair[0]} and {second} has shape {pair[1]}. "
            "What shape will the result have? Decide, then press Next.",
            f"Shapes line up from the right. {padding}",
            f"An axis of length 1 stretches: {stretches}. The dashed copies take no memory.",
            f"The cells now pair up, and the result has shape {result.shape}. {example.outcome}",
            example.ending,
        ]
        unsummed = step == SUMMED and example.summed is None
        readouts = {"step": "what we meant"} if unsummed else {}
        return Scene([code, left, right, outcome], words[step], readouts)

    example = Control("choice", "example", list(EXAMPLES), "labels against classes")
    step = Control("steps", "step", range(len(STEPS)), GIVEN, STEPS.__getitem__, still=RESULT)
    return Explorable("Two arrays stretch to meet", [example, step], draw)


def _read_shape(text: str, which: str) -> Shape:
    """Read "(232, 1)", "232, 1", "232 x 1" or "()"."""
    advice = f"Type the {which} shape as whole numbers with commas between them, such as (232, 1)."
    lengths = re.sub(r"[,x×]", " ", text.strip().lstrip("([").rstrip(")]")).split()
    if text.strip() != "()" and not "".join(lengths).isdecimal():
        raise Unreadable(advice)
    if len(lengths) > MOST_AXES or any(len(length) > MOST_DIGITS for length in lengths):
        raise Unreadable(
            f"The {which} shape is too big to draw: there is room for {MOST_AXES} axes, "
            f"each with a length of up to {MOST_DIGITS} digits."
        )
    return tuple(map(int, lengths))


def _blocks(pair: list[Shape], result: list[int | None]) -> Panel:
    """The last two axes as grids, with ghosts where an array stretches."""
    panel = Panel("The last two axes" if len(result) > 2 else "The arrays")
    met, fits = tuple(length for length in result if length is not None), None not in result
    for n, shape in enumerate([*pair, met] if fits else pair):
        full = _padded(met if fits else shape)[-2:]
        rows, columns = np.minimum(full, 7)
        x, copies = 66 + 150 * n, _copies(shape, (rows, columns))
        looks = np.where(copies, "ghost", "tint") + f" fine {COLOURS[n]}"
        panel.cells((x - 8 * columns, 108), (16, 16), np.full(copies.shape, ""), looks)
        panel.text(x, 92, ["first", "second", "result"][n], f"mid small code {COLOURS[n]}")
        panel.text(x, 120 + 16 * rows, "⋮" if full[0] > rows else "", "mid soft")
        panel.text(x + 8 * columns + 2, 116, "…" if full[1] > columns else "", "small soft")
    if not fits:
        panel.cells((310, 108), (112, 112), "no result", "plain")
    panel.text(216, 280, "dashed cells repeat the solid ones" * fits, "mid small soft")
    return panel


def shapes() -> TypedExplorable:
    """Type two shapes, and see the shape that they broadcast to or the axis that clashes."""

    def draw(first_text: str, second_text: str) -> Scene:
        first, second = _read_shape(first_text, "first"), _read_shape(second_text, "second")
        result, trace = _meet(first, second), Panel("Lined up from the right")
        axes = ["axis " * (len(result) < 7) + number(axis) for axis in range(-len(result), 0)]
        _trace(trace, ["first", "second"], [first, second], axes, RESULT)
        if len(first) != len(second):
            trace.text(255, 280, "a dashed 1 fills in for a missing axis", "mid small soft")
        words = f"{first} and {second} broadcast to {tuple(result)}."
        if None in result:
            axis = -1 - result[::-1].index(None)
            words = (
                f"{first} and {second} clash on axis {number(axis)}: {first[axis]} and "
                f"{second[axis]} differ, and neither is 1. NumPy raises a ValueError."
            )
        return Scene([trace, _blocks([first, second], result)], words)

    boxes = ["first shape", "second shape"]
    return TypedExplorable("Will these shapes broadcast?", boxes, PAIRS, draw)
