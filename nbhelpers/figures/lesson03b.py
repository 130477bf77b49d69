"""Figures for workshop 03b."""

import numpy as np
from matplotlib.figure import Figure

from nbhelpers.figures.palette import ACCENT, CLASS_COLOURS, GREY, INK
from nbhelpers.figures.picture import canvas, cells, class_bar, picture


@picture
def taxi_paths(blue: float, right: float) -> tuple[Figure, str]:
    figure, axes = canvas('Two different paths end in the answer "blue"', height=3.8)

    def node(x: float, y: float, text: str, colour: str = GREY, bold: bool = False) -> None:
        box = {"boxstyle": "round,pad=0.4", "fc": "white", "ec": colour, "lw": 2}
        weight = "bold" if bold else "normal"
        axes.text(x, y, text, ha="center", va="center", bbox=box, weight=weight)

    def branch(x: float, start: float, end: float, chance: float, lit: bool) -> None:
        axes.plot([x, x + 1], [start, end], color=INK if lit else GREY, lw=3 if lit else 1)
        box = {"fc": "white", "ec": "none"}
        axes.text(x + 0.48, (start + end) / 2, f"{chance:.2f}", ha="center", va="center", bbox=box)

    node(0, 0, "a taxi")
    for name, colour, y, prior, says_blue in [
        ("blue", CLASS_COLOURS[0], 1, blue, right),
        ("green", CLASS_COLOURS[2], -1, 1 - blue, 1 - right),
    ]:
        branch(0, 0, y, prior, True)
        node(1, y, f"it is {name}", colour)
        branch(1, y, y + 0.5, says_blue, True)
        node(2, y + 0.5, 'witness says "blue"', INK, bold=True)
        branch(1, y, y - 0.5, 1 - says_blue, False)
        node(2, y - 0.5, 'witness says "green"')
    axes.set(xlim=(-0.2, 2.45), ylim=(-1.8, 1.8))
    axes.set_axis_off()
    return figure, (
        f"A tree. A taxi is blue with probability {blue:.2f}, and green with {1 - blue:.2f}. The "
        f"witness says blue with probability {right:.2f} for a blue taxi, and {1 - right:.2f} for "
        "a green one."
    )


@picture
def late_parcels(shares: list[float], late: list[float]) -> tuple[Figure, str]:
    figure, axes = canvas("The area of a bar is that firm's late parcels", height=3.6)
    edges = np.cumsum([0, *shares])
    told = []
    for c, firm in enumerate("ABC"):
        bar = axes.bar(edges[c], late[c], shares[c], align="edge", **class_bar(c))
        axes.bar_label(bar, [f"firm {firm}\n{late[c]:.0%} late"], padding=3)
        told.append(f"firm {firm} is {shares[c]} wide and {late[c]} high")
    axes.set(xlim=(0, 1), ylim=(0, 1.35 * max(late)), xticks=edges, yticks=[0, *late])
    axes.set(xlabel="share of all the parcels", ylabel="P(late | firm)")
    return figure, f"Three bars side by side: {', '.join(told)}."


@picture
def four_outcomes() -> tuple[Figure, str]:
    figure, axes = canvas("A test can be right in two ways, and wrong in two", height=2.8)
    names = [["true negative", "false positive"], ["false negative", "true positive"]]
    wrong = [[False, True], [True, False]]
    cells(axes, names, wrong, ["good screen", "cracked screen"], ["no alarm", "alarm"])
    axes.xaxis.tick_top()
    axes.tick_params(length=0)
    for row, (name, cell) in enumerate(
        [("specificity", "negatives"), ("sensitivity", "positives")]
    ):
        axes.text(1.56, row, f"{name}: true {cell}\n÷ this row's total", va="center")
    axes.set_xlim(-0.52, 2.7)
    return figure, (
        "A table of two rows and two columns. A good screen with no alarm is a true negative, and "
        "with an alarm a false positive. A cracked screen with no alarm is a false negative, and "
        "with an alarm a true positive."
    )


@picture
def odds_ruler() -> tuple[Figure, str]:
    figure, axes = canvas("A likelihood ratio of 3 always multiplies the odds by 3", height=2.5)
    odds = 3.0 ** np.arange(-3, 4)
    names = [f"1 to {1 / each:.0f}" if each < 1 else f"{each:.0f} to 1" for each in odds]
    chances = [f"{each / (1 + each):.2f}" for each in odds]
    axes.plot(range(7), [0] * 7, "o-", color=INK)
    arrow = {"arrowstyle": "->", "color": ACCENT, "lw": 2, "connectionstyle": "arc3,rad=-0.4"}
    for x in range(7):
        axes.text(x, -0.5, names[x], ha="center", va="center")
        axes.text(x, -1.1, chances[x], ha="center", va="center")
    for x in range(6):
        axes.annotate("", (x + 0.95, 0.1), (x + 0.05, 0.1), arrowprops=arrow)
        axes.text(x + 0.5, 0.55, "× 3", ha="center", color=ACCENT)
    for y, label in [(-0.5, "odds"), (-1.1, "probability")]:
        axes.text(-0.55, y, label, ha="right", va="center", weight="bold")
    axes.set(xlim=(-1.8, 6.4), ylim=(-1.4, 1))
    axes.set_axis_off()
    return figure, (
        f"Seven points, each with 3 times the odds of the one before: {', '.join(names)}. Their "
        f"probabilities are {', '.join(chances)}."
    )


@picture
def same_witness(blue: float, right: float) -> tuple[Figure, str]:
    figure, axes = canvas("The same witness leaves more doubt when blue taxis are rare")

    def posterior(prior: np.ndarray) -> np.ndarray:
        return prior * right / (prior * right + (1 - prior) * (1 - right))

    priors, marked = np.linspace(0, 1, 101), np.array([blue, 0.5])
    axes.plot(priors, posterior(priors), color=INK)
    told = []
    for prior, chance in zip(marked, posterior(marked), strict=True):
        told.append(f"{chance:.2f} if {prior:.0%} are blue")
        axes.plot(prior, chance, "o", color=ACCENT, markersize=10)
        axes.annotate(told[-1], (prior, chance), (10, -16), textcoords="offset points")
    axes.set(xlabel="share of the taxis that are blue", ylabel='P(blue | says "blue")')
    axes.set(xlim=(0, 1), ylim=(0, 1.02))
    return figure, f"A rising curve. The posterior is {told[0]}, and {told[1]}."
