"""Lesson 02: a screening test, person by person."""

import numpy as np

from nbhelpers.explore.drawing import Panel, Scene, class_marker, percent
from nbhelpers.explore.live import Control, Explorable

PEOPLE, PER_ROW = 1000, 40


def _crowd(groups: dict[str, int]) -> Panel:
    """So many people of each look. The `crowd` look draws a dot every 10 units of a line."""
    panel, first = Panel(f"{PEOPLE:,} people"), 0
    for look, count in groups.items():
        lines, end = "", first + count
        while first < end:
            row, column = divmod(first, PER_ROW)
            run = min(end - first, PER_ROW - column)
            lines += f"M{5 + 10 * column} {34 + 10 * row}h{10 * run - 9}"
            first += run
        panel.path(lines, f"crowd {look}")
    panel.path([f"M5 292{class_marker(1)}", f"M55 292{class_marker(0)}"], ["c1", "c0"])
    panel.text([15, 65], 292, ["ill", "healthy"], "small")
    panel.text(400, 292, "solid: positive   faint: negative", "end small soft")
    return panel


def screening() -> Explorable:
    """A thousand people take a test. How many of those who test positive are ill?"""

    def draw(base_rate: float, sensitivity: float, false_positive_rate: float) -> Scene:
        ill = round(PEOPLE * base_rate / 100)
        found = round(ill * sensitivity / 100)
        alarmed = round((PEOPLE - ill) * false_positive_rate / 100)
        missed, cleared, positives = ill - found, PEOPLE - ill - alarmed, found + alarmed
        joint = np.array([(100 - base_rate) * false_positive_rate, base_rate * sensitivity])
        posterior = joint[1] / joint.sum()
        groups = {"square c1": found, "square c1 faint": missed, "c0": alarmed, "c0 faint": cleared}

        table = Panel("The same people, counted")
        counts = [[cleared, alarmed, PEOPLE - ill], [missed, found, ill]]
        looks = [["plain", f"tint c{c}", "plain"] for c in (0, 1)]
        x, y = table.cells((88, 58), (117, 44), counts, looks)
        table.text(x, 44, ["negative", "positive", "all"], "mid small soft")
        table.text(78, y, ["healthy", "ill"], ["end bold c0", "end bold c1"])
        table.text(0, 182, f"Only the {positives} positives", "bold")
        split = 440 * posterior
        table.box([0, split], 200, [split, 440 - split], 28, ["c1", "c0"])
        table.text(0, 243, f"{found} ill", "small bold c1")
        table.text(440, 243, f"{alarmed} healthy", "end small bold c0")
        table.text([250, 260], 282, ["P(ill | positive) =", percent(posterior)], ["end", "big c1"])

        words = (
            f"Of {PEOPLE:,} people, {ill} are ill and {positives} test positive. {found} of the "
            f"{positives} positives are ill: P(ill | positive) = {percent(posterior)}."
        )
        if not np.allclose(joint * PEOPLE / 100**2, [alarmed, found]):
            words += " The counts are rounded to whole people; the probability is not."
        return Scene([_crowd(groups), table], words)

    controls = [
        Control("slider", "base rate", [0.5, 1, 2, 5, 10, 20, 30, 50], 2, "{}%".format),
        Control("slider", "sensitivity", [50, 70, 80, 90, 95, 99, 100], 90, "{}%".format),
        Control("slider", "false positive rate", [0, 1, 2, 5, 10, 20, 50], 5, "{}%".format),
    ]
    return Explorable("Who tests positive?", controls, draw)
