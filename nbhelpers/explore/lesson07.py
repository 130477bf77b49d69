"""Lesson 07: classes as bell curves."""

import numpy as np

from nbhelpers.explore.charts import bars
from nbhelpers.explore.drawing import Plot, Scene, class_line, percent, uncertain
from nbhelpers.explore.live import Control, Explorable
from nbhelpers.gaussian import fit_gaussian, gaussian_pdf

SPECIES = ["setosa", "versicolor", "virginica"]
MEASUREMENTS = ["sepal length", "sepal width", "petal length", "petal width"]
RANGES = [(3, 9), (1.5, 4.5), (1, 7), (0, 3)]  # in cm


def flower() -> Explorable:
    """Slide one measurement along the three species' curves, and watch the posterior."""
    from sklearn.datasets import load_iris

    _, mean, var = fit_gaussian(*load_iris(return_X_y=True))

    def draw(name: str, stop: int) -> Scene:
        j, at = MEASUREMENTS.index(name), 3 * stop  # the slider stops at every third point
        x = np.linspace(*RANGES[j], 181)
        density = gaussian_pdf(x, mean[:, [j]], var[:, [j]])  # (classes, points)
        posterior = uncertain(density[:, at] / density[:, at].sum())
        top = np.ceil(2 * density.max()) / 2

        plot = Plot("Each species' curve", RANGES[j], (0, top))
        plot.x_axis(f"{name} (cm)", x[::30])
        plot.y_axis("density (per cm)", np.arange(0, top + 0.1, 1 if top > 3 else 0.5))
        curves = dict(zip(SPECIES, density, strict=True))
        plot.curves(x, curves, [class_line(c) for c in range(3)], at)
        rows = []
        for c, (height, p) in enumerate(zip(density[:, at], posterior, strict=True)):
            shown = f"{height:.3f}" if height >= 0.0005 else f"{height:.1e}"
            rows.append((f"{SPECIES[c]} {percent(p)}", f"density {shown}", p, f"c{c}"))
        panel = bars("The posterior at this measurement", rows)
        panel.text(0, 290, "Equal priors, so posterior = density / sum of densities.", "small soft")
        shares = ", ".join(share for share, *_ in rows)
        words = f"With a {name} of {x[at]:g} cm, the posterior is {shares}."
        return Scene([plot, panel], words, {"value": f"{x[at]:g} cm"})

    name = Control("choice", "measurement", MEASUREMENTS, "petal length")
    stop = Control("slider", "value", range(61), 38)
    return Explorable("Which species is this flower?", [name, stop], draw)
