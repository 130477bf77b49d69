"""Explorables that take free text, and so need the kernel. Without one they offer a few cases."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from nbhelpers.explore.drawing import HEIGHT, WIDTH, Panel, Scene, stylesheet
from nbhelpers.explore.live import REMARK, Control, Explorable

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
# A widget dies with its kernel, so the cases follow it as a second output. These rules show the
# widget while it lives, and the cases otherwise. The last only tidies away the error
# that JupyterLab shows for a saved widget.
ONE_OF_TWO = (
    "<style>"
    "body:has(.nb-typed.{name}:not(.jupyter-widgets-disconnected)) .nb-standby.{name},"
    ".nb-typed.jupyter-widgets-disconnected,"
    ".jp-OutputArea-child:has(+ * .nb-standby):not(:has(.nb-typed))"
    "{{display:none !important}}</style>"
)


class Unreadable(ValueError):
    """Typed text that cannot be drawn. The message tells the reader what to type."""


@dataclass(frozen=True, repr=False)
class TypedExplorable:
    """`draw` takes a text for each of the `boxes`, and so does each case. The first case opens."""

    title: str
    boxes: Sequence[str]
    cases: Sequence[tuple[str, ...]]
    draw: Callable[..., Scene]

    def __repr__(self) -> str:
        return repr(self._standby())

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        bundle = self._standby()._repr_mimebundle_()
        note = REMARK.format("To type your own, run the cells above, and then this one.")
        rules = ONE_OF_TWO.format(name=self._name())
        html = f'<div class="nb-standby {self._name()}">{rules}{bundle["text/html"]}{note}</div>'
        return bundle | {"text/html": html}

    def _ipython_display_(self) -> None:
        from IPython.display import display

        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget().model_id}
        display({WIDGET_VIEW: view, "text/html": "<div></div>", "text/plain": self.title}, raw=True)
        display(self._repr_mimebundle_(), raw=True)

    def scene(self, *texts: str) -> Scene:
        try:
            return self.draw(*texts)
        except Unreadable as advice:
            blank = Panel()  # keeps the page from jumping while the text is half typed
            blank.text(WIDTH / 2, HEIGHT / 2, "Nothing to draw yet", "mid soft")
            return Scene([blank], str(advice))

    def widget(self) -> Any:
        from ipywidgets import HTML, Box, Text, VBox

        opening = zip(self.boxes, self.cases[0], strict=True)
        boxes = [Text(text, description=label) for label, text in opening]
        picture = HTML()

        def redraw(_change: object = None) -> None:
            picture.value = self.scene(*(box.value for box in boxes)).html()

        for box in boxes:
            box.observe(redraw, "value")
        redraw()
        heading = HTML(f"<style>{stylesheet()}</style><p class='title'>{escape(self.title)}</p>")
        card = VBox([heading, Box(boxes).add_class("controls"), picture])
        for look in "nb-typed", self._name(), "nbx", "card":
            card.add_class(look)
        return card

    def _standby(self) -> Explorable:
        both = " and ".join
        choice = Control("choice", both(self.boxes), self.cases, self.cases[0], both)
        return Explorable(self.title, [choice], lambda case: self.scene(*case))

    def _name(self) -> str:
        return re.sub(r"\W+", "-", f"nb {self.title}").strip("-")
