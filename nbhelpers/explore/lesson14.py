"""Lesson 14: the best of many scores is partly luck."""

import numpy as np

from nbhelpers.explore.charts import QUARTERS
from nbhelpers.explore.drawing import Plot, Scene, percent
from nbhelpers.explore.live import Control, Explorable

TRIES = [1, 3, 10, 30, 100, 300, 1000]


def lucky_winner() -> Explorable:
    """Score many models that only guess, keep the best, and see how good it looks."""
    from scipy.stats import binom

    def draw(tries: int, rows: int) -> Scene:
        scores, stop = np.arange(rows + 1) / rows, TRIES.index(tries)
        # The best model gets at most k rows right when all of the models do.
        at_most = binom.cdf(np.arange(rows + 1), rows, 0.5) ** np.reshape(TRIES, (-1, 1))
        chances = np.diff(at_most, prepend=0)  # (tries, scores)
        means, heights = chances @ scores, chances / chances.max(axis=1, keepdims=True)
        heights[heights < 0.001] = np.nan

        spread = Plot("Which scores are likely?", (0, 1), (0, 1))
        spread.x_axis("score on the rows used to choose", QUARTERS)
        spread.y_axis("chance (scaled to fit)", [])
        curves = {"any one model": heights[0], "the winner": heights[stop]}
        spread.curves(scores, curves, ["line soft dashed", "line accent"])
        growth = Plot("The winner's average score", (0, 3), (0.4, 1))
        growth.x_axis("models tried", {np.log10(each): f"{each:,}" for each in TRIES})
        growth.y_axis("", {tenths / 10: f"{tenths}0%" for tenths in range(4, 11)})
        guessing = np.full(len(TRIES), 0.5)
        curves = {f"same rows: {percent(means[stop])}": means, "new rows: 50%": guessing}
        growth.curves(np.log10(TRIES), curves, ["line accent", "line dotted"], stop)
        return Scene(
            [spread, growth],
            f"The best of {tries:,} scores {percent(means[stop])} on average, on the {rows:,} "
            "rows that were used to choose it. On new rows it scores 50%, as it is only guessing.",
        )

    tries = Control("slider", "models tried", TRIES, 100, "{:,}".format)
    rows = Control("slider", "rows used to choose", [20, 50, 100, 333, 1000], 50, "{:,}".format)
    return Explorable("The winner of a guessing contest", [tries, rows], draw)
