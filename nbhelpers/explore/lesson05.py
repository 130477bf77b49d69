"""Lesson 05: a mask picks out one class."""

import numpy as np

from nbhelpers.explore.drawing import CLASSES, Panel, Scene
from nbhelpers.explore.live import Control, Explorable


def class_mask() -> Explorable:
    """The mask `y == c` for a chosen class, and its sum."""
    y = np.array([0, 2, 1, 0, 0, 2, 0, 1, 2, 0])
    colours = np.append(CLASSES, "soft")  # class 3 has no samples

    def draw(c: int) -> Scene:
        mask, arrays, total = y == c, Panel(), Panel()
        looks = np.where(mask, f"tint {colours[c]}", "plain")
        arrays.text(2, [14, 118], ["y", f"y == {c}"], "code bold")
        arrays.text(438, [14, 118], ["the labels", "the mask"], "end small soft")
        arrays.text(2, 222, "True is 1, False is 0", "bold")
        arrays.cells((0, 32), (44, 48), y, "tint " + colours[y])
        arrays.cells((0, 136), (44, 48), mask, "tiny " + looks)
        arrays.cells((0, 240), (44, 48), mask.astype(int), looks)

        total.code([f"mask = y == {c}", f"np.sum(mask)  # {mask.sum()}"], lit=True)
        total.path("M20 252H420", "thin soft")
        total.text(220, 290, "class c", "mid small")
        for other, colour in enumerate(colours):
            x, count = 70 + 100 * other, np.sum(y == other)
            one, look, ink = ("1", "tint", "big") if other == c else ("", "ghost", "soft")
            pile = np.full((count, 1), one)
            total.cells((x - 26, 249 - 29 * count), (52, 29), pile, f"{look} {colour}")
            total.text(x, [232 - 29 * count, 268], [count, other], [f"mid {ink}", "mid"])
        places = ", ".join(map(str, np.flatnonzero(mask)))
        where = f"True at positions {places}" if mask.any() else "False everywhere"
        meaning = f"its sum is {mask.sum()}: the number of samples in class {c}"
        return Scene([arrays, total], f"y == {c} is {where}, so {meaning}.")

    control = Control("choice", "class c", range(len(colours)), 0)
    return Explorable("Count a class with a mask", [control], draw)
