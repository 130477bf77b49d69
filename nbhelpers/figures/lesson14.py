"""Figures for lesson 14."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve, roc_curve

from nbhelpers.figures.palette import ACCENT, CLASS_COLOURS, GREY, HIGHLIGHT, INK, PALE
from nbhelpers.figures.picture import canvas, class_bar, class_line, picture
from nbhelpers.gaussian import gaussian_pdf


@picture
def adding_columns(names: list[str], score: Callable[[list[str]], float]) -> tuple[Figure, str]:
    chosen: list[str] = []
    scores = []
    for _ in names:
        trials = {name: score([*chosen, name]) for name in names if name not in chosen}
        chosen.append(max(trials, key=lambda name: round(trials[name], 9)))
        scores.append(trials[chosen[-1]])

    figure, axes = canvas("A few columns beat all of them", height=4.6)
    labels = [chosen[0], *(f"+ {name}" for name in chosen[1:])]
    best = int(np.argmax(scores))
    bars = axes.barh(labels, scores, color=np.where(np.arange(len(names)) == best, ACCENT, GREY))
    axes.bar_label(bars, fmt="%.3f", padding=4)
    axes.set(xlabel="cross-validated accuracy, with this column and all above it", xlim=(0, 1))
    axes.margins(y=0.01)
    axes.invert_yaxis()
    return figure, (
        f"Bars of the accuracy as columns are added. It starts at {scores[0]:.3f}, is best at "
        f"{scores[best]:.3f} with {best + 1} columns, and ends at {scores[-1]:.3f} with all "
        f"{len(names)}. The columns are added in this order: {', '.join(chosen)}."
    )


@picture
def bell_or_bands(values: np.ndarray, labels: np.ndarray, edges: np.ndarray) -> tuple[Figure, str]:
    figure, (left, right) = canvas("Bands follow a shape that a bell curve cannot", 2, height=4.4)
    x, bins, bands = np.linspace(0, 10, 200), np.arange(21) / 2, np.arange(len(edges) + 1)
    told = []
    for c, name in enumerate(np.unique(labels)):
        own = values[labels == name]
        density = np.histogram(own, bins)[0] / len(own) / np.diff(bins)
        left.stairs(density, bins, fill=True, color=CLASS_COLOURS[c], alpha=0.3)
        curve = gaussian_pdf(x, own.mean(), own.var())
        left.plot(x, curve, label=f"bell for {name}", **class_line(c))
        shares = np.bincount(np.digitize(own, edges)) / len(own)
        right.bar(bands + 0.4 * c - 0.2, shares, 0.4, label=name, **class_bar(c))
        told.append(
            f"For {name}, the bell has a standard deviation of {own.std():.0f}, and the bands "
            f"hold {', '.join(f'{share:.0%}' for share in shares)} of the mails."
        )
    left.set(
        title="the mails (shaded), and the bells",
        xlabel="average run of capitals (letters)",
        ylabel="density (per letter)",
        ylim=(-0.01, None),
    )
    right.set(title="counted in four bands", xlabel="band", ylabel="share of the class")
    cuts = [f"{edge:.1f}" for edge in edges]
    names = [f"to {cuts[0]}", *map("–".join, pairwise(cuts)), f"over {cuts[-1]}"]
    right.set_xticks(bands, names, fontsize=12)
    left.legend()
    right.legend(loc="upper center")
    return figure, f"Histograms with bell curves that miss them, and bars by band. {' '.join(told)}"


@picture
def three_sets() -> tuple[Figure, str]:
    figure, axes = canvas("Each set of rows has one job", height=2.4)
    sets = [
        ("training set", "fit each model", 4.4, PALE),
        ("validation set", "choose among\nthe models", 2.8, HIGHLIGHT),
        ("test set", "score the chosen\nmodel, once", 2.8, "white"),
    ]
    start = 0.0
    for name, job, width, colour in sets:
        axes.barh(0, width, 1, left=start, color=colour, edgecolor=INK)
        axes.text(start + width / 2, 0.25, name, ha="center", va="center", weight="bold", size=15)
        axes.text(start + width / 2, 0.05, job, ha="center", va="top", size=14)
        start += width
    axes.set_xlim(-0.05, start + 0.05)
    axes.set_axis_off()
    return figure, (
        "The rows, in three parts. We fit each model on the training set, choose among the models "
        "on the validation set, and score the chosen model once on the test set."
    )


@picture
def roc(is_spam: np.ndarray, p_spam: np.ndarray) -> tuple[Figure, str]:
    figure, axes = canvas("Each threshold is one point on the ROC curve", height=3.8)
    false_rate, true_rate, _ = roc_curve(is_spam, p_spam)
    axes.plot(false_rate, true_rate, color=ACCENT)
    axes.fill_between(false_rate, true_rate, color=ACCENT, alpha=0.08)
    axes.plot([0, 1], [0, 1], color=GREY, linewidth=1)
    axes.text(0.72, 0.6, "guessing")
    told = []
    for threshold, place in [(0.5, (0.04, 0.48)), (1e-9, (0.27, 0.72))]:
        flagged = p_spam > threshold
        point = flagged[~is_spam].mean(), flagged[is_spam].mean()
        name = np.format_float_positional(threshold)
        told.append(f"threshold {name}:\n{point[1]:.1%} of spam, {point[0]:.1%} of ham")
        axes.plot(*point, "o", color=INK)
        axes.annotate(
            told[-1], point, place, size=12, arrowprops={"arrowstyle": "->", "relpos": (0, 1)}
        )
    axes.set(xlabel="false positive rate (share of ham flagged)", ylabel="recall (spam flagged)")
    return figure, (
        "The ROC curve rises almost to the top left corner, far above the line for guessing. Two "
        f"points show what is flagged at {' and at '.join(told)}.".replace("\n", " ")
    )


@picture
def two_curves(is_spam: np.ndarray, p_spam: np.ndarray, more_ham: int) -> tuple[Figure, str]:
    title = "Rarer spam leaves the ROC curve alone, and lowers precision"
    figure, (left, right) = canvas(title, 2, height=4.4)
    told = []
    cases: list[tuple[str, int, dict]] = [
        ("our test set", 1, {"color": ACCENT, "linewidth": 5, "alpha": 0.6}),
        (f"{more_ham} times the ham", more_ham, {"color": INK, "linestyle": "--", "linewidth": 2}),
    ]
    for name, times, style in cases:
        weight = np.where(is_spam, 1, times)
        false_rate, true_rate, _ = roc_curve(is_spam, p_spam, sample_weight=weight)
        precision, recall, _ = precision_recall_curve(is_spam, p_spam, sample_weight=weight)
        left.plot(false_rate, true_rate, label=name, **style)
        right.plot(recall, precision, **style)
        reached = precision[recall >= 0.95].max()
        right.annotate(
            f"{reached:.2f} at a recall of 0.95",
            (0.95, reached),
            (0.72, reached - 0.03),
            color=style["color"],
            ha="right",
            va="top",
            arrowprops={"arrowstyle": "->", "color": style["color"], "relpos": (1, 0.5)},
        )
        told.append(f"{reached:.2f} with {name}")
    left.plot([0, 1], [0, 1], color=GREY, linewidth=1, label="guessing")
    left.set(title="ROC curve", xlabel="false positive rate", ylabel="recall", ylim=(-0.03, 1.03))
    right.set(title="precision–recall curve", xlabel="recall", ylabel="precision")
    right.set_ylim(left.get_ylim())
    left.legend(loc="lower right", frameon=True, edgecolor="white", framealpha=1)
    return figure, (
        "Left: two identical ROC curves, close to the top left corner. Right: two precision–recall "
        f"curves. At a recall of 0.95, the precision is {' and '.join(told)}."
    )
