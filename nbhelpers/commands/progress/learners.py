"""Tell whose each notebook is. In doubt we split: merging two people hides the one who fails."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import takewhile
from operator import attrgetter

from nbhelpers.commands.lessons import WORKING_FOLDER
from nbhelpers.commands.progress.saved import Notebook

MOODLE = r"/(?P<name>[^/]+?)_(\d+_)?assignsubmission_"
BLACKBOARD = r"/(?P<name>[^/]+_[^/]+?)_attempt_\d{4}(-\d\d){5}"
CANVAS = r"""(?ix)/(?P<start>
    (late_)? (?P<anonymous>anon_[^\W_]+) _\d+_
    | ((?!late_\d) (?P<name>[^/]+?) _)? (late_)? (?P<id>\d+) _\d{3,}_
) [^/]*\.[^/]+"""
Groups = dict[str, list[Notebook]]


def assign_learners(notebooks: list[Notebook]) -> Groups:
    """Each learner's notebooks, in alphabetical order."""
    for rule in name_by_layout, name_by_canvas, name_by_blackboard, name_by_moodle:
        rule(notebooks)  # a later rule overrides an earlier one
    for each in notebooks:
        each.learner = unicodedata.normalize(
            "NFC", each.learner
        )  # macOS spells ë as two characters
    for own in grouped(notebooks, attrgetter("learner")).values():
        if overlap(own):
            top = shared_start([each.source for each in own], "/")
            for each in own:
                each.learner += f" ({each.source.removeprefix(top)})"
    in_order = sorted(notebooks, key=lambda each: each.learner.casefold())
    return grouped(in_order, attrgetter("learner"))


def name_by_layout(notebooks: list[Notebook]) -> None:
    """By the folder, and whatever the file's name adds to the lesson's."""
    # A name leaves out the folders that all under one PATH share. Single files count as one PATH.
    batches = grouped(notebooks, lambda each: "" if each.place == each.given else each.given)
    for batch in batches.values():
        top = len(shared_start([each.place for each in batch], "/"))
        for each in batch:
            folder, _, file = each.place.rpartition("/")
            added = re.sub(r"(?i)(-Copy\d+)*\.ipynb.*", "", file)
            added = re.sub("|".join(map(re.escape, each.lessons())), "…", added)
            name = f"{folder}/{added.replace('…', '').strip(' -_')}"[top:].rstrip("/")
            each.learner, each.source = name or folder.split("/")[-1], f"{folder}/{added}"
        for each, match in matching(f"/{WORKING_FOLDER}(?=/)", batch).items():
            each.source = each.place[: match.end()]
            each.learner = each.source[top:] or WORKING_FOLDER


def name_by_canvas(notebooks: list[Notebook]) -> None:
    """Names such as cs_101_2025_ only look like Canvas's, and they give themselves away.

    Canvas gives each file a number of its own, and a download holds each person's lesson once.
    One person's zip may hold copies, so we trust it if it lies among files that pass that test.
    """
    found = matching(CANVAS, notebooks)

    def person(notebook: Notebook) -> str:
        match = found[notebook]
        return match["anonymous"] or f"{match['name'] or 'learner'} ({match['id']})"

    def download(notebook: Notebook) -> str:
        return notebook.place[: found[notebook].start()]

    def file(notebook: Notebook) -> str:
        return notebook.place[: found[notebook].end()]

    hand_ins = grouped(found, lambda each: f"{download(each)}/{person(each)}").values()
    trusted = {download(own[0]) for own in hand_ins if not overlap(own)}
    doubted = {
        person(own[0])
        for own in hand_ins
        if overlap(own) and (len(set(map(file, own))) > 1 or download(own[0]) not in trusted)
    }
    for name, own in grouped(found, person).items():
        starts = {file(each): found[each]["start"] for each in own}
        if len(set(starts.values())) == len(starts) and name not in doubted:
            for each in own:  # the number is a person's for good, so weeks always join
                each.learner, each.source = name, "Canvas"


def name_by_blackboard(notebooks: list[Notebook]) -> None:
    """It writes assignment_username, and either may hold underscores of its own."""
    found = matching(BLACKBOARD, notebooks)
    for folder, download in grouped(found, lambda each: each.place[: found[each].start()]).items():
        assignment = shared_start([found[each]["name"] for each in download], "_")
        for each in download:
            each.learner, each.source = found[each]["name"].removeprefix(assignment), folder


def name_by_moodle(notebooks: list[Notebook]) -> None:
    """Its number changes with each assignment, so it only tells namesakes apart."""
    for each, match in matching(MOODLE, notebooks).items():
        each.learner, each.source = match["name"], each.place[: match.end()]


def overlap(notebooks: list[Notebook]) -> bool:
    """Whether two sources hold the same lesson, so that a pass in one could hide a failure."""
    held = {(each.source, lesson) for each in notebooks for lesson in each.lessons()}
    return len(held) > len({lesson for _, lesson in held})


def matching(pattern: str, notebooks: list[Notebook]) -> dict[Notebook, re.Match[str]]:
    """The outermost folder or file that fits the pattern, from the user's PATH inwards."""
    search = re.compile(pattern).search
    return {each: fit for each in notebooks if (fit := search(each.place, each.given.rfind("/")))}


def grouped(notebooks: Iterable[Notebook], key: Callable[[Notebook], str]) -> Groups:
    groups: Groups = {}
    for notebook in notebooks:
        groups.setdefault(key(notebook), []).append(notebook)
    return groups


def shared_start(texts: list[str], separator: str) -> str:
    """What all the texts start with, as far as its last separator."""
    columns = takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False))
    start = "".join(column[0] for column in columns)
    return start[: start.rfind(separator) + 1]
