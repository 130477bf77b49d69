"""Panels of boxes, paths and text, and how they become SVG. `style.css` defines the looks.

Arguments broadcast, as in lesson 06: `panel.text([10, 90], 40, ["no", "yes"])` writes two words.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from nbhelpers.figures import palette

Mark = dict[str, str]  # an SVG element's attributes, with its content under "text"
Pair = tuple[float, float]

WIDTH, HEIGHT = 440, 300
CLASSES = np.array(["c0", "c1", "c2"])  # each class's colour, as a look
DASHES = {"-": "", "--": "dashed", ":": "dotted"}
OUTLINES = {
    "o": "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "s": "m-3.6-3.6h7.2v7.2h-7.2z",
    "^": "m0-5l5 8.5h-10z",
}
RING = "m-8 0a8 8 0 1 0 16 0a8 8 0 1 0-16 0"


def number(value: float, style: str = "g") -> str:
    """A number for people to read, with a real minus sign."""
    return format(value, style).replace("-", "−")


def percent(share: float) -> str:
    """One decimal, and never a rounded 0% or 100%: in this course certainty means something."""
    if share in (0, 1):
        return f"{share:.0%}"
    if share < 0.0005:
        return "<0.1%"
    return ">99.9%" if share >= 0.9995 else f"{share:.1%}"


def uncertain(posterior: np.ndarray) -> np.ndarray:
    """For a posterior with no veto in it: undo any rounding to exactly 0 or 1."""
    return np.clip(posterior, 1e-9, 1 - 1e-9)


def class_line(c: int) -> str:
    return f"line c{c} {DASHES[palette.CLASS_DASHES[c]]}"


def class_marker(c: int) -> str:
    return OUTLINES[palette.CLASS_MARKERS[c]]


def points(x: ArrayLike, y: ArrayLike) -> list[str]:
    """Rounded, so that every machine writes the same page. A point with a nan is left out."""
    pairs = np.column_stack(np.broadcast_arrays(x, y)).round(1) + 0.0  # -0.0 becomes 0.0
    return [f"{x:g} {y:g}" for x, y in pairs[~np.isnan(pairs).any(axis=1)].tolist()]


class Panel:
    """A small drawing, with y running down. Boxes lie under paths, and paths under text."""

    def __init__(self, heading: str = "", width: int = WIDTH) -> None:
        self.width = width
        self.marks: dict[str, list[Mark]] = {"rect": [], "path": [], "text": []}
        self.text(0, 12, heading, "bold")

    def add(self, tag: str, look: ArrayLike, **attributes: ArrayLike) -> None:
        """One mark for each element of the arguments, broadcast together."""
        for values in np.broadcast(look, *attributes.values()):
            written = [f"{v:z.1f}" if isinstance(v, float) else str(v) for v in values]
            self.marks[tag].append(dict(zip(["class", *attributes], written, strict=True)))

    def box(self, x: ArrayLike, y: ArrayLike, w: ArrayLike, h: ArrayLike, look: ArrayLike) -> None:
        self.add("rect", look, x=x, y=y, width=w, height=h)

    def text(self, x: ArrayLike, y: ArrayLike, text: ArrayLike, look: ArrayLike = "") -> None:
        """`y` is the middle of the line."""
        self.add("text", look, x=x, y=y, text=text)

    def path(self, outline: ArrayLike, look: ArrayLike) -> None:
        self.add("path", look, d=outline)

    def line(self, x: ArrayLike, y: ArrayLike, look: str) -> None:
        joined = " ".join(points(x, y))
        self.path(joined and f"M{joined}", look)

    def dots(self, x: ArrayLike, y: ArrayLike, look: str, outline: str = OUTLINES["o"]) -> None:
        """One path that repeats `outline` at each point."""
        self.path("".join(f"M{point}{outline}" for point in points(x, y)), look)

    def cells(
        self, corner: Pair, size: Pair, values: ArrayLike, look: ArrayLike, style: ArrayLike = ""
    ) -> tuple[np.ndarray, np.ndarray]:
        """A table of `values`. Returns the middles of its columns and of its rows."""
        rows, columns = np.atleast_2d(values).shape
        x = corner[0] + size[0] * (np.arange(columns) + 0.5)
        y = corner[1] + size[1] * (np.arange(rows) + 0.5)[:, np.newaxis]
        w, h = size[0] - 3, size[1] - 3  # leaves a gutter
        self.add("rect", look, x=x - w / 2, y=y - h / 2, width=w, height=h, style=style)
        self.add("text", "mid " + np.asarray(look), x=x, y=y, text=values, style=style)
        return x, y.ravel()

    def code(self, lines: list[str], lit: bool = False) -> None:
        """Lines of code across the top. If `lit`, the last is the one that has just run."""
        self.box(0, 0, self.width, 24 * len(lines) + 14, "shade")
        self.box(0, 24 * len(lines) - 17, self.width, 24, "lit" if lit else "hidden")
        self.text(12, 19 + 24 * np.arange(len(lines)), lines, "code")


class Plot(Panel):
    """A panel with axes. `at` turns points of the data into points of the panel."""

    LEFT, RIGHT, TOP, BOTTOM = 66, WIDTH - 18, 60, HEIGHT - 48
    KEY = 38  # the y of the row that names the curves or classes

    def __init__(self, heading: str, x_range: Pair, y_range: Pair) -> None:
        super().__init__(heading)
        self.x_range, self.y_range = x_range, y_range

    def at(self, x: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        (x0, x1), (y0, y1) = self.x_range, self.y_range
        return (
            self.LEFT + np.subtract(x, x0) / (x1 - x0) * (self.RIGHT - self.LEFT),
            self.BOTTOM - np.subtract(y, y0) / (y1 - y0) * (self.BOTTOM - self.TOP),
        )

    def x_axis(self, label: str, ticks: Iterable[float]) -> None:
        """`ticks` may be a mapping, from each place to its label."""
        self.path(f"M{self.LEFT} {self.BOTTOM}H{self.RIGHT}", "thin soft")
        self.text(self.at([*ticks], 0)[0], self.BOTTOM + 16, _labels(ticks), "mid small soft")
        self.text((self.LEFT + self.RIGHT) / 2, HEIGHT - 10, label, "mid small")

    def y_axis(self, label: str, ticks: Iterable[float]) -> None:
        _, heights = self.at(0, [*ticks])
        self.dots(self.LEFT, heights, "rule", outline=f"H{self.RIGHT}")
        self.text(self.LEFT - 11, heights, _labels(ticks), "end small soft")
        self.text(9, (self.TOP + self.BOTTOM) / 2, label, "mid small upright")

    def curve(self, x: ArrayLike, y: ArrayLike, look: str) -> None:
        self.line(*self.at(x, y), look)

    def scatter(self, x: ArrayLike, y: ArrayLike, c: int, name: str) -> None:
        """The samples of class c, with their entry in the key."""
        self.dots(*self.at(x, y), f"cloud c{c}", class_marker(c))
        self.dots(self.LEFT + 125 * c, self.KEY, f"c{c}", class_marker(c))
        self.text(self.LEFT + 125 * c + 10, self.KEY, name, f"bold c{c}")

    def curves(
        self, x: np.ndarray, named: dict[str, np.ndarray], looks: list[str], stop: int | None = None
    ) -> None:
        """Curves with a key above them, and with a cursor at `x[stop]`."""
        for n, ((name, y), look) in enumerate(zip(named.items(), looks, strict=True)):
            left = 2 + n * (WIDTH - 10) // len(named)
            self.line([left, left + 22], self.KEY, look)
            self.text(left + 30, self.KEY, name, f"bold {look}")
            self.curve(x, y, look)
            if stop is not None:
                self.dots(*self.at(x[stop], y[stop]), f"marker {look}")
        if stop is not None:
            self.curve(x[stop], self.y_range, "thin soft")


def _labels(ticks: Iterable[float]) -> list[str]:
    return list(ticks.values() if isinstance(ticks, Mapping) else map(number, ticks))


@dataclass
class Scene:
    """One state of an explorable, as a picture and in words."""

    panels: Sequence[Panel]
    words: str
    readouts: dict[str, str] = field(default_factory=dict)  # controls that read differently here
    idle: tuple[str, ...] = ()  # controls that have no effect here

    def html(self) -> str:
        """Panels that stand in a row where there is room, and wrap on a phone."""
        panels = "".join(
            f"<svg viewBox='0 0 {panel.width} {HEIGHT}' style='--width:{panel.width}' "
            f"aria-hidden='true'>{_elements(panel)}</svg>"
            for panel in self.panels
        )
        words = f"<p class='words' role='status'>{escape(self.words)}</p>"
        return f"<div class='panels'>{panels}</div>{words}"

    def svg(self) -> str:
        """The panels side by side, as one image."""
        groups, left = "", 20
        for panel in self.panels:
            groups += f"<g transform='translate({left} 12)'>{_elements(panel)}</g>"
            left += panel.width + 20
        return (
            f"<svg xmlns='http://www.w3.org/2000/svg' class='nbx' style='background:white' "
            f"width='{left}' viewBox='0 0 {left} {HEIGHT + 24}'>"
            f"<style>{escape(stylesheet())}</style>{groups}</svg>"
        )


def _elements(panel: Panel) -> str:
    svg = ""
    for tag, marks in panel.marks.items():
        for mark in marks:
            pairs = "".join(f" {k}='{escape(v)}'" for k, v in mark.items() if v and k != "text")
            svg += f"<{tag}{pairs}>{escape(mark.get('text', ''))}</{tag}>"
    return svg


def stylesheet() -> str:
    colours = dict(zip(CLASSES, palette.CLASS_COLOURS, strict=True))
    colours |= {"accent": palette.ACCENT, "highlight": palette.HIGHLIGHT, "black": palette.INK}
    variables = "".join(f"--{name}:{colour};" for name, colour in colours.items())
    rules = Path(__file__).with_name("style.css").read_text(encoding="utf-8")
    return f".nbx{{{variables}}}" + " ".join(rules.split())
