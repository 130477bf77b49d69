"""How verdicts, hints and solutions show themselves: as HTML, as text, and as saved data."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from textwrap import indent
from typing import Any, Literal, Self

VERDICT_MIME = "application/vnd.nbhelpers.verdict+json"
VERDICT_FORMAT = 1

HEADINGS = {
    "passed": "✓ Passed",
    "failed": "✗ Not yet",
    "unattempted": "○ Not attempted yet",
    "unchecked": "! We could not check this",
}
# Red, green and blue. Only a border and a faint tint use them, so both themes keep their text.
TINTS = {"passed": "0,158,115", "failed": "213,94,0", "unattempted": "128,128,128"}
NOTE_TINT = "0,114,178"


class Shown:
    """Appears in a notebook once, whether or not it is the value of the cell's last line."""

    def show(self) -> Self:
        shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
        if shell and vars(self).get("_shown_in") != shell.execution_count:
            vars(self)["_shown_in"] = shell.execution_count
            shell.display_pub.publish(self._repr_mimebundle_(), {})
        return self

    def _ipython_display_(self) -> None:
        self.show()

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {"text/html": self._repr_html_(), "text/plain": repr(self)}

    def _repr_html_(self) -> str:
        raise NotImplementedError


@dataclass(frozen=True, repr=False)
class Verdict(Shown):
    """What `check` found.

    `status` is "unchecked" after a fault of our own. `message` is the whole explanation as plain
    text, and `mistake` is the short name of the mistake, if we recognised one.
    """

    status: Literal["passed", "failed", "unattempted", "unchecked"]
    advice: str
    evidence: Mapping[str, str] = field(default_factory=dict)
    mistake: str | None = None
    section: str | None = None
    lesson: str = ""
    exercise: str = ""
    offers_hint: bool = False

    @property
    def heading(self) -> str:
        return f"{HEADINGS[self.status]}: {self.exercise}"

    @property
    def message(self) -> str:
        lines = [self.advice]
        lines += [f"{label}:\n{indent(text, '    ')}" for label, text in self.evidence.items()]
        lines.append(self._help(f'"{self.section}"', f'hint("{self.exercise}")'))
        return "\n".join(filter(None, lines))

    def _help(self, section: str, hint: str) -> str:
        if self.section and self.offers_hint:
            return f"Reread {section}, or ask for {hint}."
        if self.section:
            return f"Reread {section}."
        return f"You can ask for {hint}." if self.offers_hint else ""

    def __repr__(self) -> str:
        return f"{self.heading}\n{self.message}"

    def _repr_html_(self) -> str:
        body = _paragraph(self.advice)
        if columns := "".join(
            f'<div style="max-width:100%"><b>{escape(label)}</b>{_verbatim(text)}</div>'
            for label, text in self.evidence.items()
        ):
            body += f'<div style="display:flex;flex-wrap:wrap;column-gap:2em">{columns}</div>'
        section = escape(self.section or "")
        link = f'<a href="#{section.replace(" ", "-")}">{section}</a>'
        if next_step := self._help(link, f'<code>hint("{escape(self.exercise)}")</code>'):
            body += f'<p style="margin:0.3em 0">{next_step}</p>'
        return _box(TINTS.get(self.status, NOTE_TINT), self.heading, body)

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        bundle = super()._repr_mimebundle_()
        if self.status != "unchecked":  # our fault must not be counted as the learner's attempt
            saved = {key: getattr(self, key) for key in ("lesson", "exercise", "status", "mistake")}
            bundle[VERDICT_MIME] = {"format": VERDICT_FORMAT, **saved}
        return bundle


@dataclass(frozen=True, repr=False)
class Note(Shown):
    """Hints, or a solution."""

    heading: str
    paragraphs: Sequence[str]
    code: str = ""

    def __repr__(self) -> str:
        return "\n".join(filter(None, [self.heading, indent(self.code, "    "), *self.paragraphs]))

    def _repr_html_(self) -> str:
        code = _verbatim(self.code) if self.code else ""
        return _box(NOTE_TINT, self.heading, code + "".join(map(_paragraph, self.paragraphs)))


def _box(tint: str, heading: str, body: str) -> str:
    style = f"border-left:5px solid rgb({tint});background-color:rgba({tint},0.1)"
    return (
        f'<div class="nb-verdict" style="{style};padding:0.4em 0.9em">'
        f"<strong>{escape(heading)}</strong>{body}</div>"
    )


def _paragraph(text: str) -> str:
    marked = re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(text))
    return f'<p style="margin:0.3em 0">{marked}</p>'


def _verbatim(text: str) -> str:
    style = "margin:0.2em 0 0.5em 0;padding:0;background-color:transparent;overflow:auto"
    return f'<pre style="{style}">{escape(text)}</pre>'
