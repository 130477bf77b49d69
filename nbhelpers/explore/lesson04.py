"""Lesson 04: the counting loop, step by step."""

import numpy as np

from nbhelpers.explore.drawing import CLASSES, Panel, Scene
from nbhelpers.explore.live import Control, Explorable

X = np.array([[1, 0, 1], [1, 1, 0], [0, 0, 1], [1, 0, 0], [0, 1, 1]])
y = np.array([0, 0, 1, 0, 1])
PARTIES, VOTES = np.array(["democrat", "republican"]), ["nay", "yea"]
LOOP = [
    "for i in range(n_samples):",
    "    for j in range(n_features):",
    "        counts[y[i], j, X[i, j]] += 1",
]


def _data(step: int) -> Panel:
    panel = Panel()
    panel.code(LOOP, lit=step > 0)
    visit = 1 + np.arange(X.size).reshape(X.shape)  # the step at which each vote is counted
    now, tints = visit == step, "tint " + CLASSES[y, np.newaxis]
    looks = np.select([now, visit < step], ["now", tints], "plain")
    columns, rows = panel.cells((81, 139), (56, 32), X, looks)
    looks = np.where(now.any(axis=1, keepdims=True), "now", tints)
    panel.cells((276, 139), (48, 32), y[:, np.newaxis], looks)
    j_looks, i_looks = (np.where(now.any(axis=axis), "bold", "soft") for axis in (0, 1))
    panel.text(columns, 126, [f"j={j}" for j in range(X.shape[1])], "mid small code " + j_looks)
    panel.text(72, rows, [f"i={i}" for i in range(len(X))], "end small code " + i_looks)
    panel.text(332, rows, PARTIES[y], "small " + CLASSES[y])
    panel.text([36, 300], 104, ["X", "y"], "mid code bold")
    panel.text(165, 104, "features: bills", "mid small soft")
    panel.text(9, 220, "samples: members", "mid small soft upright")
    return panel


def _counters(counts: np.ndarray, bumped: tuple[int, ...]) -> Panel:
    panel = Panel()
    panel.box(0, 0, panel.width, 86, "shade")
    indices, look = (bumped, "now") if bumped else (("y[i]", "j", "X[i, j]"), "plain small")
    x = np.array([130, 222, 314])
    panel.box(x - 37, 11, 74, 34, look)
    panel.text(x, 28, indices, f"mid code {look}")
    panel.text([20, *(x[:2] + 40), 356], 28, ["counts[", ",", ",", "] += 1"], "code")
    panel.text(x, 65, ["class", "feature", "value"], "mid small soft")
    looks = np.where(counts, "tint " + CLASSES[:2, np.newaxis, np.newaxis], "plain")
    if bumped:
        looks[bumped] = "now"
    for c, party in enumerate(PARTIES):
        columns, rows = panel.cells((72 + 192 * c, 162), (88, 46), counts[c], looks[c])
        panel.text(columns.mean(), 106, f"counts[{c}]", "mid small code soft")
        panel.text(columns.mean(), 126, party, f"mid bold c{c}")
        panel.text(columns, 150, [f"{v}: {vote}" for v, vote in enumerate(VOTES)], "mid small soft")
    panel.text(62, rows, [f"j={j}" for j in range(X.shape[1])], "end small code soft")
    panel.text(9, 231, "features: bills", "mid small soft upright")
    return panel


def counting_loop() -> Explorable:
    """Step through the loop that fills the (classes, features, values) table of counts."""

    def draw(step: int) -> Scene:
        counts = np.zeros((len(PARTIES), X.shape[1], len(VOTES)), dtype=int)
        bumped: tuple[int, ...] = ()
        words = "Every counter starts at 0. Press Next to count the first member's first vote."
        for i, j in list(np.ndindex(X.shape))[:step]:
            bumped = (y[i], j, int(X[i, j]))
            counts[bumped] += 1
            words = (
                f"Member {i} is a {PARTIES[y[i]]} and voted {VOTES[X[i, j]]} on bill {j}, so "
                f"counts[{y[i]}, {j}, {X[i, j]}] goes up to {counts[bumped]}. "
                f"Votes counted: {counts.sum()} of {X.size}."
            )
        return Scene([_data(step), _counters(counts, bumped)], words)

    steps = Control("steps", "step", range(X.size + 1), 0, f"{{}} of {X.size}".format, still=11)
    return Explorable("One vote, one counter", [steps], draw)
