"""Explorables that need no kernel: Python works out every state, and `player.js` looks one up."""

import json
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import product
from pathlib import Path
from typing import Any, Literal
from zlib import crc32

import numpy as np

from nbhelpers.explore.drawing import Mark, Scene, stylesheet

# A remark for those who can run the cell. Web pages and print leave it out.
REMARK = '<p class="nb-needs-python"><i>{}</i></p>'
TO_MOVE = REMARK.format("To make this picture move, run the cells above, and then this one.")


@dataclass(frozen=True)
class Control:
    """`show` writes a value for the reader. `still` is the value in print, if not `start`."""

    kind: Literal["slider", "steps", "choice"]
    label: str
    values: Sequence[Any]
    start: Any
    show: Callable[[Any], str] = str
    still: Any = None

    def html(self, name: str) -> str:
        label, start = escape(self.label), self.values.index(self.start)
        if self.kind == "choice":
            options = "".join(
                f"<label><input type='radio' name='{name}' value='{place}'"
                f"{' checked' * (place == start)}><span>{escape(self.show(value))}</span></label>"
                for place, value in enumerate(self.values)
            )
            return f"<fieldset><legend>{label}</legend>{options}</fieldset>"
        slider = f"<input type='range' id='{name}' max='{len(self.values) - 1}' value='{start}'>"
        if self.kind == "steps":
            button = "<button type='button' value='{}'>{}</button>"
            slider = button.format(-1, "Back") + slider + button.format(1, "Next")
        return (
            f"<div class='slider {self.kind}'><label for='{name}'>{label}</label>"
            f"<b class='readout'></b><div>{slider}</div></div>"
        )

    def readout(self, value: Any, scene: Scene) -> str:
        return scene.readouts.get(self.label, self.show(value))


@dataclass(frozen=True, repr=False)
class Explorable:
    """`draw` takes one value for each control, in order, and returns the Scene."""

    title: str
    controls: list[Control]
    draw: Callable[..., Scene]

    def __repr__(self) -> str:
        settings, scene = self._still()
        return f"{self.title} ({settings}). {scene.words}"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        scene, tracks = self.draw(*(control.start for control in self.controls)), self.tracks()
        # Other states may hold more marks than this one: leave blank ones for them to fill.
        layers = _layers(scene)
        for selector, n, *_rest in tracks:
            if selector in layers:
                layers[selector] += [{}] * (n + 1 - len(layers[selector]))
        form = "".join(control.html(f"control{n}") for n, control in enumerate(self.controls))
        card = (
            f"<style>{stylesheet()}</style><div class='nbx card'><p class='title'>"
            f"{escape(self.title)}</p><form class='controls'>{form}</form>{scene.html()}</div>"
        )
        page = {"title": self.title, "html": card, "sizes": self._sizes(), "tracks": tracks}
        # With "<" escaped, no text can close the script element.
        data = json.dumps(page, ensure_ascii=False, separators=(",", ":")).replace("<", r"\u003c")
        player = Path(__file__).with_name("player.js").read_text(encoding="utf-8")
        key = f"nb-{crc32(data.encode()):x}"
        script = f'<script>{{\n{player}playAll("{key}", {data});\n}}</script>'
        html = f'<div class="{key}">{self._still_html()}{script}</div>'
        return {"text/html": html, "text/plain": repr(self)}

    def tracks(self) -> list[list[Any]]:
        """For each attribute that ever changes, its values over the controls that it depends on.

        A track is [selector, which match, attribute, controls, values, codes]: `codes` is a
        flattened table with an axis for each of those controls, and points into `values`.
        """
        frames = [self._frame(state) for state in product(*(c.values for c in self.controls))]
        tracks = []
        for slot in sorted(set().union(*frames)):
            code_of: dict[str, int] = {}
            codes = [code_of.setdefault(frame.get(slot, ""), len(code_of)) for frame in frames]
            table = np.reshape(codes, self._sizes())
            if axes := [axis for axis in range(table.ndim) if np.diff(table, axis=axis).any()]:
                table = table[tuple(slice(None) if a in axes else 0 for a in range(table.ndim))]
                tracks.append([*slot, axes, list(code_of), table.ravel().tolist()])
        return tracks

    def _sizes(self) -> list[int]:
        return [len(control.values) for control in self.controls]

    def _frame(self, state: Sequence[Any]) -> dict[tuple[str, int, str], str]:
        """What the page shows in one state, by CSS selector, which match, and attribute."""
        scene = self.draw(*state)
        parts = _layers(scene) | {".words": [{"text": scene.words}]}
        for n, (control, value) in enumerate(zip(self.controls, state, strict=True)):
            if control.kind != "choice":
                text = control.readout(value, scene)
                disabled = "disabled" if control.label in scene.idle else ""
                parts[f"[for=control{n}] + .readout"] = [{"text": text}]
                parts[f"#control{n}"] = [{"aria-valuetext": text, "disabled": disabled}]
        return {
            (selector, n, attribute): value
            for selector, marks in parts.items()
            for n, mark in enumerate(marks)
            for attribute, value in mark.items()
        }

    def _still(self) -> tuple[str, Scene]:
        state = [(c, c.start if c.still is None else c.still) for c in self.controls]
        scene = self.draw(*(value for _, value in state))
        return "; ".join(f"{c.label}: {c.readout(value, scene)}" for c, value in state), scene

    def _still_html(self) -> str:
        """Jupyter strips scripts, styles and inline SVG from untrusted output, but keeps images."""
        settings, scene = self._still()
        title, settings, words = map(escape, [self.title, settings, scene.words])
        image = f"data:image/svg+xml;base64,{b64encode(scene.svg().encode()).decode()}"
        # `code` keeps MathJax away from any dollar signs in the settings.
        return (
            f'<div class="nb-still"><p><strong>{title}</strong><br><code>{settings}</code></p>'
            f'<img alt="{title}. {words}" src="{image}"><p>{words}</p>{TO_MOVE}</div>'
        )


def _layers(scene: Scene) -> dict[str, list[Mark]]:
    return {
        f"svg:nth-child({p}) {tag}": marks
        for p, panel in enumerate(scene.panels, start=1)
        for tag, marks in panel.marks.items()
    }
