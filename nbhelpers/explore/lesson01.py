"""Lesson 01: what keeps an argmax in place, and why products become sums of logs."""

import numpy as np

from nbhelpers.explore.drawing import Plot, Scene, number
from nbhelpers.explore.live import Control, Explorable


def argmax() -> Explorable:
    """A positive function, beside a multiple of it, its log or its negative."""
    x = np.arange(-40, 61) / 20
    f = 0.2 + 0.9 * np.exp(-((x + 1) ** 2) / 0.9) + 1.3 * np.exp(-((x - 2) ** 2) / 0.6)

    def graph(name: str, heights: np.ndarray, ticks: range, colour: str) -> Plot:
        best, peak = x[heights.argmax()], heights.max()
        plot = Plot(name, (-2, 3), (ticks[0], ticks[-1]))
        plot.x_axis("x", range(-2, 4))
        plot.y_axis("height", ticks)
        plot.curve(x, f, "thin soft dashed")
        plot.curve(x, heights, f"line {colour}")
        plot.curve(best, [peak, ticks[0]], f"line dotted {colour}")
        plot.dots(*plot.at(best, peak), f"marker {colour}")
        plot.text(plot.LEFT, plot.KEY, f"max = {number(peak, '.2f')}", colour)
        plot.text(plot.RIGHT, plot.KEY, f"argmax = {best:g}", f"end bold {colour}")
        return plot

    def draw(form: str, k: float) -> Scene:
        heights = {"f": f, "k·f": k * f, "log f": np.log(f), "−f": -f}[form]
        name, best = form.replace("k", f"{k:g}"), x[heights.argmax()]
        ticks = range(0, 11, 2) if form == "k·f" else range(-2, 4)
        moral = "The argmax has moved: a negative factor turns the lowest point into the highest."
        if best == x[f.argmax()]:
            moral = "The argmax has not moved: the heights are still in the same order."
        words = f"The max of {name} is {number(heights.max(), '.2f')}, at x = {best:g}. {moral}"
        panels = [graph("f", f, ticks, ""), graph(name, heights, ticks, "accent")]
        return Scene(panels, words, idle=() if form == "k·f" else ("k",))

    form = Control("choice", "function", ["f", "k·f", "log f", "−f"], "k·f", still="log f")
    k = Control("slider", "k", [0.1, 0.25, 0.5, 1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5], 2)
    return Explorable("How high is the peak, and where?", [form, k], draw)


def underflow() -> Explorable:
    """The product of n equal chances, beside the sum of their logs."""
    chances, most = [0.1, 0.25, 0.5, 0.75, 0.9], 2000
    products = {p: np.cumprod([1.0] + [p] * most) for p in chances}
    last_alive = {p: int(np.count_nonzero(products[p])) - 1 for p in chances}
    # The left axis shows powers of ten. Zero has no place on it, so it goes below the floor.
    floor, zero = np.log10(np.finfo(float).smallest_subnormal), -390
    powers = {zero: "0.0", -300: "10⁻³⁰⁰", -200: "10⁻²⁰⁰", -100: "10⁻¹⁰⁰", 0: "1"}

    def graph(heading: str, value: str, ticks: dict[int, str], x: list, y: list) -> Plot:
        plot = Plot(heading, (0, most), (min(ticks), 0))
        plot.x_axis("number of factors n", range(0, most + 1, 500))
        plot.y_axis("", ticks)
        plot.curve(x, y, "line accent")
        plot.dots(*plot.at(x[-1], y[-1]), "marker accent")
        plot.text(plot.RIGHT, 12, value, "end big accent")
        return plot

    def draw(n: int, p: float) -> Scene:
        product, log_sum, alive = products[p][n], n * np.log(p), min(n, last_alive[p])
        shown = f"{product:.3g}" if 0 < product < 1 else str(product)
        x, y, lost = [0, alive], [0, np.log10(products[p][alive])], ""
        if product == 0:
            x, y = [*x, alive + 1, n], [*y, zero, zero]
            lost = f" (it underflowed at factor {alive + 1})"
        left = graph("Multiply the chances", shown, powers, x, y)
        left.curve([0, most], floor, "thin soft dashed")
        left.text(*left.at(most, floor - 24), "smallest float", "end small soft")
        logged, ticks = number(log_sum, "z.1f"), {t: number(t) for t in range(-5000, 1, 1000)}
        right = graph("Add their logs", logged, ticks, [0, n], [0, log_sum])
        words = f"After {n} factors of {p} the product is {shown}{lost}."
        return Scene([left, right], f"{words} The sum of logs is {logged}.")

    # The slider also stops on each side of every underflow.
    brinks = {n + step for n in last_alive.values() if n < most for step in (0, 1)}
    stops = sorted({*range(0, most + 1, 50), *brinks})
    n = Control("slider", "number of factors n", stops, 1000, still=1100)
    p = Control("slider", "chance per factor p", chances, 0.5)
    return Explorable("A long product, and the sum of its logs", [n, p], draw)
