"""Lesson 10: features that are not independent."""

import numpy as np

from nbhelpers.explore.charts import QUARTERS
from nbhelpers.explore.drawing import RING, Plot, Scene, number, percent
from nbhelpers.explore.live import Control, Explorable


def _point(x: float) -> str:
    return f"({number(x)}, {number(x)})"


def correlation() -> Explorable:
    """Two features that say more and more the same thing, while naive Bayes counts both."""
    along = np.arange(-12, 13) / 4
    # A sunflower spiral stands in for a random sample, and is the same on every machine.
    seeds = np.arange(60) + 0.5
    radius, angle = np.sqrt(-2 * np.log(1 - seeds / 60)), seeds * np.pi * (3 - np.sqrt(5))
    round_cloud = radius * np.array([np.cos(angle), np.sin(angle)])  # (features, samples)

    def draw(rho: float, x: float) -> Scene:
        # Both features have a variance of 1, and a mean of -0.5 in class A and 0.5 in class B.
        # So the log odds at (x, x) are 2x / (1 + rho), and naive Bayes takes rho to be 0.
        naive, true = (1 / (1 + np.exp(-2 * along / (1 + r))) for r in (0, rho))
        cloud = np.linalg.cholesky([[1, rho], [rho, 1]]) @ round_cloud
        stop = along.tolist().index(x)

        clouds = Plot("The two classes", (-4, 4), (-4, 4))
        clouds.x_axis("feature 1", range(-4, 5, 2))
        clouds.y_axis("feature 2", range(-4, 5, 2))
        clouds.curve([-3, 3], [-3, 3], "thin soft dashed")
        for c, mean in enumerate([-0.5, 0.5]):
            clouds.scatter(mean + cloud[0], mean + cloud[1], c, f"class {'AB'[c]}")
        clouds.dots(*clouds.at(x, x), "query", RING)
        plot = Plot("P(class B) along the grey diagonal", (-3, 3), (0, 1))
        plot.x_axis("value of both features", range(-3, 4))
        plot.y_axis("", QUARTERS)
        curves = {f"true {percent(true[stop])}": true, f"naive {percent(naive[stop])}": naive}
        plot.curves(along, curves, ["line", "line accent dashed"], stop)

        moral = "It is too sure, because it counts the shared evidence twice."
        if naive[stop] == true[stop]:
            moral = "They agree."
        return Scene(
            [clouds, plot],
            f"At {_point(x)} with a correlation of {rho:g}, the true P(class B) is "
            f"{percent(true[stop])} and naive Bayes says {percent(naive[stop])}. {moral}",
        )

    rhos = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99]
    rho = Control("slider", "correlation", rhos, 0, still=0.9)
    sample = Control("slider", "new sample", along.tolist(), 1, _point)
    return Explorable("When two features say the same thing", [rho, sample], draw)
