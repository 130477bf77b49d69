"""Lesson 15: smoothing as a prior belief."""

import numpy as np

from nbhelpers.explore.charts import bars
from nbhelpers.explore.drawing import Plot, Scene
from nbhelpers.explore.live import Control, Explorable

THETAS = np.linspace(0, 1, 81) ** 1.5  # closer together near 0, where the peaks are sharpest


def beta_prior() -> Explorable:
    """A Beta prior meets some votes, and three ways to estimate θ give three answers."""
    from scipy.stats import beta

    def draw(alpha: int, votes: int, share: float) -> Scene:
        yeas = round(share * votes)
        a, b = yeas + alpha, votes - yeas + alpha
        likeliest, peak, mean = yeas / votes, (a - 1) / (a + b - 2), a / (a + b)
        density = beta.pdf(THETAS, [[alpha], [a]], [[alpha], [b]])
        prior, posterior = density / density.max()

        plot = Plot("What we believe about θ", (0, 1), (0, 1.15))
        plot.x_axis("θ, the chance of a yea", [0, 0.25, 0.5, 0.75, 1])
        plot.y_axis("density (scaled to fit)", [])
        curves = {f"prior: Beta({alpha}, {alpha})": prior, f"posterior: Beta({a}, {b})": posterior}
        plot.curves(THETAS, curves, ["line soft dashed small", "line accent small"])
        plot.curve(mean, [0, 1.04], "thin accent")
        plot.text(*plot.at(mean, 1.09), "mean", "small mid accent")
        estimates = [
            ("maximum likelihood", f"{yeas} / {votes} = {likeliest:.3f}", likeliest, "soft"),
            ("MAP, the posterior's peak", f"{a - 1} / {a + b - 2} = {peak:.3f}", peak, ""),
            ("posterior mean", f"{a} / {a + b} = {mean:.3f}", mean, "accent"),
        ]
        panel = bars("Three estimates of θ", estimates)
        panel.text([0, 438], 260, [0, 1], ["small soft", "small soft end"])
        return Scene(
            [plot, panel],
            f"Yeas: {yeas} of {votes} votes. Maximum likelihood gives {likeliest:.3f}. With a "
            f"Beta({alpha}, {alpha}) prior, MAP gives {peak:.3f} and the "
            f"posterior mean is {mean:.3f}.",
        )

    controls = [
        Control("slider", "α of the prior", [1, 2, 3, 5, 10], 2),
        Control("slider", "votes seen", [4, 8, 20, 40, 100], 8),
        Control("choice", "share of yeas", [0, 0.25, 0.5], 0, "{:.0%}".format),
    ]
    return Explorable("A prior, some votes, and three estimates", controls, draw)
