"""Figures for lesson 09."""

from collections.abc import Sequence

import numpy as np
from matplotlib.figure import Figure

from nbhelpers.figures.palette import CLASS_MARKERS
from nbhelpers.figures.picture import canvas, class_bar, class_line, picture


@picture
def trade_off(is_spam: np.ndarray, p_spam: np.ndarray) -> tuple[Figure, str]:
    figure, axes = canvas("A higher threshold saves good messages, and lets more spam through")
    thresholds = np.array([0.01, 0.5, 0.9, 0.99, 0.999, 0.9999, 0.99999, 0.999999])
    flagged = p_spam > thresholds[:, np.newaxis]
    errors = {
        "false positives (good messages flagged)": (flagged & ~is_spam).sum(axis=1),
        "false negatives (spams let through)": (~flagged & is_spam).sum(axis=1),
    }
    stops = [str(threshold) for threshold in thresholds]
    for c, (name, counts) in enumerate(errors.items()):
        axes.plot(stops, counts, marker=CLASS_MARKERS[c], label=name, **class_line(c))
        for stop, count in zip(stops, counts, strict=True):
            # Where the lines cross, one number stands to the right and the other above.
            shift = [(14, 3), (0, 8)][c]
            axes.annotate(
                count, (stop, count), shift, textcoords="offset points", ha="center", fontsize=11
            )
    axes.set(xlabel="threshold on P(spam) (uneven steps)", ylabel="number of messages")
    axes.set_ylim(0, 1.25 * np.max(list(errors.values())))
    axes.tick_params(axis="x", labelsize=11)
    axes.legend(loc="upper center")
    told = "; ".join(
        f"{name} go from {counts[0]} to {counts[-1]}" for name, counts in errors.items()
    )
    return (
        figure,
        f"Two lines that cross. As the threshold rises from {stops[0]} to {stops[-1]}, {told}.",
    )


@picture
def telling_words(words: Sequence[str], weights: np.ndarray) -> tuple[Figure, str]:
    figure, axes = canvas("The strongest signs of spam and of ham", height=5.2)
    order = np.argsort(weights, kind="stable")
    told = []
    for c, (name, chosen) in enumerate([("ham", order[:10]), ("spam", order[-6:])]):
        names = [words[j] for j in chosen]
        axes.barh(names, weights[chosen], label=f"points to {name}", **class_bar(c))
        told.append(f"Pointing to {name}: {', '.join(names)}.")
    axes.set(xlabel="weight of evidence: log P(word | spam) − log P(word | ham)", ylabel="word")
    axes.margins(y=0.01)
    axes.legend(loc="lower right")
    return figure, "Bars of the strongest weights of evidence. " + " ".join(told)
