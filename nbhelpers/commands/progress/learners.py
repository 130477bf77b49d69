"""Tell whose each notebook is. In doubt we split: merging two people hides the one who fails.

Each rule claims a notebook for a name, and gives the claim's source, such as one week's folder.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import takewhile
from posixpath import basename, dirname

from nbhelpers.commands.lessons import WORKING_FOLDER
from nbhelpers.commands.progress.saved import Notebook

MOODLE = r"/(?P<name>[^/]+?)_(\d+_)?assignsubmission_"
BLACKBOARD = r"/(?P<name>[^/]+_[^/]+?)_attempt_\d{4}(-\d\d){5}"
CANVAS = r"""(?ix)/(?P<start>
    (late_)? (?P<anonymous>anon_[^\W_]+) _\d+_
    | ((?!late_\d) (?P<name>[^/]+?) _)? (late_)? (?P<id>\d+) _\d{3,}_
) [^/]*\.[^/]+"""
Claims = dict[Notebook, tuple[str, str]]  # the name, and the source
Groups = Iterable[tuple[str, list[Notebook]]]


def assign_learners(notebooks: list[Notebook]) -> dict[str, list[Notebook]]:
    """Each learner's notebooks, in alphabetical order."""
    claims: Claims = {}
    for rule in by_layout, by_canvas, by_blackboard, by_moodle:  # a later rule overrides
        claims |= rule(notebooks)
    learners = {}
    for name, own in grouped(notebooks, lambda n: unicodedata.normalize("NFC", claims[n][0])):
        if overlap({n: claims[n] for n in own}):
            top = shared_start([claims[n][1] for n in own], "/")
            for source, some in grouped(own, lambda n: claims[n][1]):
                learners[f"{name} ({source.removeprefix(top)})"] = some
        else:
            learners[name] = own
    return dict(sorted(learners.items(), key=lambda pair: pair[0].casefold()))


def by_moodle(notebooks: list[Notebook]) -> Claims:
    return {n: (m["name"], n.place[: m.end()]) for n, m in matching(MOODLE, notebooks).items()}


def by_blackboard(notebooks: list[Notebook]) -> Claims:
    """It writes assignment_username, and either may hold underscores of its own."""
    found = matching(BLACKBOARD, notebooks)
    claims: Claims = {}
    for folder, some in grouped(found, lambda n: n.place[: found[n].start()]):
        assignment = shared_start([found[n]["name"] for n in some], "_")
        claims |= {n: (found[n]["name"].removeprefix(assignment), folder) for n in some}
    return claims


def by_canvas(notebooks: list[Notebook]) -> Claims:
    """The number is a person's for good, so weeks always join.

    Names such as cs_101_2025_ only look like Canvas's, and they give themselves away: Canvas gives
    each file a number of its own, and a download holds each person's lesson once.
    """
    found = matching(CANVAS, notebooks)
    claims: Claims = {}
    names = {n: m["anonymous"] or f"{m['name'] or 'learner'} ({m['id']})" for n, m in found.items()}
    for name, own in grouped(found, lambda n: names[n]):
        files = {n.place[: found[n].end()]: found[n]["start"] for n in own}
        downloads = grouped(own, lambda n: n.place[: found[n].start()])
        is_twice = any(overlap(by_layout(some)) for _, some in downloads)
        if len(set(files.values())) == len(files) and not is_twice:
            claims |= dict.fromkeys(own, (name, "Canvas"))
    return claims


def by_layout(notebooks: list[Notebook]) -> Claims:
    """The working folder, or else any folder and whatever the file's name adds to the lesson's."""
    working, claims = matching(f"/{WORKING_FOLDER}(?=/)", notebooks), {}
    # A name starts where the places under one PATH part. Single files count as one PATH.
    for _, batch in grouped(notebooks, lambda n: "" if n.place == n.given else n.given):
        top = len(shared_start([n.place for n in batch], "/"))
        for n in batch:
            if n in working:
                source = n.place[: working[n].end()]
                claims[n] = source[top:] or WORKING_FOLDER, source
            else:
                folder, added = dirname(n.place), basename(n.place)
                added = re.sub(r"(?i)(-Copy\d+)*\.ipynb.*", "", added)
                added = re.sub("|".join(map(re.escape, n.lessons())), "…", added)
                name = f"{folder}/{added.replace('…', '').strip(' -_')}"[top:].rstrip("/")
                claims[n] = name or basename(folder), f"{folder}/{added}"
    return claims


def matching(pattern: str, notebooks: list[Notebook]) -> dict[Notebook, re.Match[str]]:
    """The outermost folder or file that fits the pattern, from the user's PATH inwards."""
    search = re.compile(pattern).search
    return {n: match for n in notebooks if (match := search(n.place, n.given.rfind("/")))}


def grouped(notebooks: Iterable[Notebook], key: Callable[[Notebook], str]) -> Groups:
    groups: dict[str, list[Notebook]] = {}
    for notebook in notebooks:
        groups.setdefault(key(notebook), []).append(notebook)
    return groups.items()


def overlap(claims: Claims) -> bool:
    """Whether two sources hold the same lesson, so that a pass in one could hide a failure."""
    held = {(source, lesson) for n, (_, source) in claims.items() for lesson in n.lessons()}
    return len(held) > len({lesson for _, lesson in held})


def shared_start(texts: list[str], separator: str) -> str:
    """What all the texts start with, as far as its last separator."""
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False))
    start = "".join(column[0] for column in columns)
    return start[: start.rfind(separator) + 1]
