"""Lesson 03: each feature pulls on the decision."""

import numpy as np

from nbhelpers.explore.charts import balance, pulls
from nbhelpers.explore.drawing import CLASSES, Panel, Scene, percent
from nbhelpers.explore.live import Control, Explorable


def weather() -> Explorable:
    """Choose a day, and see the prior and each feature tip the balance. Nothing is smoothed."""
    from nbhelpers.datasets import load_weather

    days, classes = load_weather(), ["no", "yes"]
    in_class = days["play"].to_numpy()[:, np.newaxis] == classes  # (days, classes)
    controls = [
        Control("choice", "outlook", ["sunny", "overcast", "rainy"], "sunny"),
        Control("choice", "temperature", ["cool", "mild", "hot"], "cool"),
        Control("choice", "humidity", ["normal", "high"], "high"),
        Control("choice", "windy", [False, True], True, lambda windy: "windy" if windy else "calm"),
    ]

    def draw(*day: object) -> Scene:
        names, rows = ["prior"], [in_class.sum(axis=0)]
        for control, value in zip(controls, day, strict=True):
            names.append(f"× {control.show(value)}")
            rows.append(in_class[days[control.label] == value].sum(axis=0))
        counts = np.array(rows)  # (the prior and the features, classes)
        totals = np.array([[len(days), len(days)]] + [counts[0]] * len(day))
        factors = counts / totals
        joint = factors.prod(axis=0)
        posterior, joints = joint / joint.sum(), [f"{p:.6f}" if p else "0" for p in joint]

        panel, x = Panel("The factors"), [152, 398]
        with np.errstate(divide="ignore"):
            y = pulls(panel, names, np.log(factors[:, 1] / factors[:, 0]))
        panel.text(x, y[:, np.newaxis], counts.astype(str) + "/" + totals.astype(str), "mid")
        panel.text(267, y, np.where(counts.all(axis=1), "", "veto"), "end bold c1")
        panel.text(275, 44, "pulls towards", "mid small soft")
        panel.text(x, [[44], [284]], [classes, joints], "mid bold " + CLASSES[:2])
        panel.text(0, 284, "= joint", "bold")

        verdict = f"We predict {classes[joint.argmax()]}."
        if not joint.all():
            verdict = f"No {day[0]} day was a “no”, and that one zero vetoes the class."
        return Scene(
            [panel, balance(classes, posterior)],
            f"The joints are {joints[0]} for no and {joints[1]} for yes, so P(no | day) = "
            f"{percent(posterior[0])} and P(yes | day) = {percent(posterior[1])}. {verdict}",
        )

    return Explorable("Will they play today?", controls, draw)
