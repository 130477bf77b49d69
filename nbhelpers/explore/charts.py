"""Panels that more than one explorable shows."""

import numpy as np

from nbhelpers.explore.drawing import CLASSES, Panel, percent

QUARTERS = {share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, 1)}  # ticks for an axis


def balance(classes: list[str], posterior: np.ndarray) -> Panel:
    """A pair of scales that the two classes' posteriors, shape (2,), weigh down."""
    panel = Panel("The posterior")
    angle, arms = 0.3 * (posterior[1] - posterior[0]), np.array([-135, 135])
    x, y = 220 + arms * np.cos(angle), 76 + arms * np.sin(angle)
    side = 62 * np.sqrt(posterior)  # a weight's area is its probability
    panel.path("M220 76V286M176 286H264", "line soft")
    panel.dots(x, y, "thin soft", outline="m-72 112l72-112l72 112")  # the strings
    panel.dots(x, y, "line soft", outline="m-72 112h144")  # the pans
    panel.line(x, y, "line")
    panel.dots([220, *x], [76, *y], "")
    panel.box(x - side / 2, y + 110 - side, side, side, CLASSES[:2])
    panel.text(x, y + 132, classes, "mid bold " + CLASSES[:2])
    panel.text(x, y + 159, [percent(p) for p in posterior], "mid big " + CLASSES[:2])
    return panel


def pulls(panel: Panel, names: list[str], log_ratios: np.ndarray) -> np.ndarray:
    """Arrows that point left for the first class and right for the second. Returns their y."""
    rows = 58 + min(40, 200 / len(names)) * (np.arange(len(names)) + 0.5)
    longest = np.abs(log_ratios[np.isfinite(log_ratios)]).max(initial=1.4)
    panel.path("M275 58V258M0 262H440", "rule")
    panel.text(0, rows, names)
    for y, tip in zip(rows, np.clip(84 * log_ratios / longest, -84, 84), strict=True):
        neck = tip - np.clip(tip, -7, 7)
        x = 275 + np.array([0, neck, tip, neck, 0])
        panel.line(x, y + np.array([-8, -8, 0, 8, 8]), CLASSES[int(tip > 0)])
    return rows


def bars(heading: str, rows: list[tuple[str, str, float, str]]) -> Panel:
    """Each row is a name, a note, a share between 0 and 1, and a colour."""
    panel = Panel(heading)
    for n, (name, note, share, colour) in enumerate(rows):
        y = 56 + 74 * n
        panel.text([0, 438], y, [name, note], [f"bold {colour}", f"end {colour}"])
        panel.box(0, y + 16, [438, 438 * share], 24, ["plain", colour])
    return panel


def confusion(heading: str, classes: list[str], counts: np.ndarray) -> Panel:
    """`counts` has shape (true classes, predicted classes)."""
    panel, n = Panel(heading), len(classes)
    mistakes = np.where(counts, "tint accent", "plain")
    looks = "big " + np.where(np.eye(n), "tint " + CLASSES[:n], mistakes)
    texts = [[f"{count:,}" for count in row] for row in counts]
    x, y = panel.cells((116, 78), (324 / n, 220 / n), texts, looks)
    panel.text(x, 63, classes, "mid small bold " + CLASSES[:n])
    panel.text(108, y, classes, "end small bold " + CLASSES[:n])
    panel.text(278, 40, "predicted", "mid small soft")
    panel.text(9, 188, "true class", "mid small soft upright")
    return panel
