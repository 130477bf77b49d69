"""Lesson 08: how the prior moves the boundary."""

import numpy as np
from contourpy import contour_generator

from nbhelpers.explore.charts import confusion
from nbhelpers.explore.drawing import RING, Plot, Scene, points
from nbhelpers.explore.lesson07 import SPECIES
from nbhelpers.explore.live import Control, Explorable
from nbhelpers.gaussian import fit_gaussian, gaussian_log_joint


def _fraction(prior: float) -> str:
    return "1/3" if np.isclose(prior, 1 / 3) else f"{prior:g}"


def prior_boundary() -> Explorable:
    """Move the prior of virginica, and watch the decision regions on the petal measurements."""
    from sklearn.datasets import load_iris

    measurements, y = load_iris(return_X_y=True)
    X = measurements[:, 2:]
    _, mean, var = fit_gaussian(X, y)
    lengths, widths = np.meshgrid(np.linspace(0.5, 7.5, 43), np.linspace(0, 2.8, 29))
    grid = np.column_stack([lengths.ravel(), widths.ravel()])

    def draw(virginica: float) -> Scene:
        prior = np.array([(1 - virginica) / 2, (1 - virginica) / 2, virginica])
        log_joint = gaussian_log_joint(grid, prior, mean, var)
        predicted = gaussian_log_joint(X, prior, mean, var).argmax(axis=1)
        called, wrong = np.sum(predicted == 2), np.sum(predicted != y)

        plot = Plot("Decision regions", (0.5, 7.5), (0, 2.8))
        plot.x_axis("petal length (cm)", range(1, 8))
        plot.y_axis("petal width (cm)", range(3))
        plot.text(plot.RIGHT, 12, "a ring marks a mistake", "end small soft")
        for c, species in enumerate(SPECIES):
            lead = log_joint[:, c] - np.delete(log_joint, c, axis=1).max(axis=1)
            contours = contour_generator(*plot.at(lengths, widths), lead.reshape(lengths.shape))
            rings = [  # a region is one outline, then any holes in it
                f"M{' '.join(points(*ring.T))}z"
                for corners, offsets in zip(*contours.filled(0, np.inf), strict=True)
                for ring in np.split(corners, offsets[1:-1])
            ]
            plot.path("".join(rings), f"region c{c}")
            plot.scatter(X[y == c, 0], X[y == c, 1], c, species)
        plot.dots(*plot.at(*X[predicted != y].T), "thin", RING)

        counts = np.bincount(3 * y + predicted, minlength=9).reshape(3, 3)
        heading = f"{wrong} of {len(y)} wrong; {called} called virginica"
        return Scene(
            [plot, confusion(heading, SPECIES, counts)],
            f"With a prior of {_fraction(virginica)} for virginica and {_fraction(prior[0])} for "
            f"each other species, {called} of the {len(y)} flowers are called virginica. "
            f"In all, {wrong} of these training rows are wrong.",
        )

    priors = [0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 1 / 3, 0.5, 0.7, 0.8, 0.9, 0.97, 0.99, 0.999]
    control = Control("slider", "prior of virginica", priors, 1 / 3, _fraction, still=0.01)
    return Explorable("Move the prior, move the boundary", [control], draw)
