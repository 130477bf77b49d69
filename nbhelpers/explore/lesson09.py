"""Lesson 09: what each word says about a message, and where to draw the line."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from nbhelpers.explore.charts import QUARTERS, balance, confusion, pulls
from nbhelpers.explore.drawing import Panel, Plot, Scene, number, percent, uncertain
from nbhelpers.explore.live import Control, Explorable
from nbhelpers.explore.typed import TypedExplorable, Unreadable

LONGEST, MOST_ROWS = 100_000, 7  # the characters in a message, and the words that get a row
# An opening message, and then those that the lesson asks about.
MESSAGES = [
    "free lunch tomorrow",
    "free free lunch tomorrow",
    "free free free lunch tomorrow",
    "tomorrow lunch free",
    "free pizza tomorrow",
    "fr3e lunch tomorrow",
]
THRESHOLDS = [0.001, 0.01, 0.1, 0.3, 0.5, 0.7, 0.9, 0.99, 0.999, 0.9999, 0.99999, 0.999999]


def message(vectorizer: Any, model: Any) -> TypedExplorable:
    """Type a message, and see the evidence of the prior and of each word.

    Parameters
    ----------
    vectorizer : a fitted CountVectorizer
    model : a MultinomialNB with two classes, fitted on that vectorizer's counts
    """
    if not hasattr(vectorizer, "vocabulary_") or not hasattr(model, "feature_log_prob_"):
        raise ValueError("message needs a fitted CountVectorizer, then a fitted MultinomialNB.")
    if model.feature_log_prob_.shape != (2, len(vectorizer.vocabulary_)):
        raise ValueError(
            "The model must have two classes, and be fitted on this vectorizer's words."
        )
    classes = [str(label) for label in model.classes_]
    prior = model.class_log_prior_[1] - model.class_log_prior_[0]
    log_ratio = model.feature_log_prob_[1] - model.feature_log_prob_[0]

    def draw(text: str) -> Scene:
        if len(text) > LONGEST:
            raise Unreadable(f"That is a long message. Try {LONGEST:,} characters or fewer.")
        counts = vectorizer.transform([text])
        rows: list[tuple[str, float | None]] = []  # an unknown word has no value
        for word in dict.fromkeys(vectorizer.build_analyzer()(text)):
            j = vectorizer.vocabulary_.get(word)
            n = 0 if j is None else counts[0, j]
            rows.append((f"{word} ×{n}" if n > 1 else word, n * log_ratio[j] if n else None))
        total = prior + sum(value or 0 for _, value in rows)
        if np.isnan(total):
            raise Unreadable("A zero count rules out both classes. Fit the model with alpha=1.")
        posterior = model.predict_proba(counts)[0]
        if np.isfinite(total):
            posterior = uncertain(posterior)

        words = f"The evidence adds up to {_signed(total)}, "
        words += f"so P({classes[1]}) is {percent(posterior[1])}."
        if ignored := sum(value is None for _, value in rows):
            words += f" Unknown words ignored: {ignored}."
        if ignored == len(rows):
            words += " With no known word, only the prior is left."
        return Scene([_evidence(classes, prior, rows, total), balance(classes, posterior)], words)

    cases = [(text,) for text in MESSAGES]
    return TypedExplorable("What does each word say?", ["message"], cases, draw)


def _evidence(classes: list[str], prior: float, rows: list, total: float) -> Panel:
    if len(rows) > MOST_ROWS:
        rows = sorted(rows, key=lambda row: -abs(row[1] or 0))
        rest = [value or 0 for _, value in rows[MOST_ROWS - 1 :]]
        rows[MOST_ROWS - 1 :] = [(f"{len(rest)} others", sum(rest))]
    names = ["(prior)"] + [name if len(name) < 17 else name[:15] + "…" for name, _ in rows]
    values = [prior] + [value for _, value in rows]
    panel = Panel("The evidence")
    panel.text(267, 44, f"← {classes[0]}", "end small bold c0")
    panel.text(283, 44, f"{classes[1]} →", "small bold c1")
    panel.text(440, 44, "log ratio", "end small soft")
    heights = pulls(panel, names, np.array([value or 0 for value in values]))
    for y, value in zip(heights, values, strict=True):
        text, look = ("unknown: ignored", "small soft") if value is None else (_signed(value), "")
        panel.text(440, y, text, f"end {look}")
    panel.text([0, 440], 284, ["total", _signed(total)], ["bold", "end bold"])
    return panel


def _signed(value: float) -> str:
    return number(value, "+.2f") if round(value, 2) else "0.00"


def threshold(is_spam: ArrayLike, p_spam: ArrayLike) -> Explorable:
    """Move the threshold above which a message is called spam, and count both kinds of mistake.

    Parameters
    ----------
    is_spam : booleans of shape (messages,)
    p_spam : probabilities of shape (messages,)
    """
    truth, p = np.asarray(is_spam), np.asarray(p_spam, dtype=float)
    if truth.ndim != 1 or truth.shape != p.shape:
        raise ValueError(
            "is_spam and p_spam need one value for each message, "
            f"but their shapes are {truth.shape} and {p.shape}."
        )
    if set(truth.tolist()) != {False, True}:
        raise ValueError("is_spam must hold True for spam and False for ham, with some of each.")
    if not np.all((p >= 0) & (p <= 1)):
        raise ValueError("p_spam must hold probabilities, from 0 to 1.")
    tables = np.array(
        [np.bincount(2 * truth.astype(int) + (p > t), minlength=4) for t in THRESHOLDS]
    ).reshape(-1, 2, 2)  # (thresholds, true class, predicted class)
    recall = tables[:, 1, 1] / truth.sum()
    with np.errstate(invalid="ignore"):  # with nothing flagged, the precision is nan
        precision = tables[:, 1, 1] / tables[:, :, 1].sum(axis=1)

    def draw(cut: float) -> Scene:
        stop, stops = THRESHOLDS.index(cut), np.arange(len(THRESHOLDS))
        (kept, lost), (missed, caught) = tables[stop]
        matrix = confusion(f"Called spam when P(spam) > {cut}", ["ham", "spam"], tables[stop])
        terms = [["true negative", "false positive"], ["false negative", "true positive"]]
        meanings = [["delivered", "good message lost"], ["spam let in", "caught"]]
        matrix.text([197, 359], [[103], [213]], terms, "mid small soft")
        matrix.text([197, 359], [[163], [273]], meanings, "mid small")

        precise = percent(precision[stop]) if lost + caught else "undefined"
        scores = {f"precision {precise}": precision, f"recall {percent(recall[stop])}": recall}
        plot = Plot("The two scores", (0, stops[-1]), (0, 1))
        plot.x_axis("threshold (uneven steps)", {n: str(THRESHOLDS[n]) for n in stops[::2]})
        plot.y_axis("", QUARTERS)
        plot.curves(stops, scores, ["line accent", "line dashed"], stop)
        return Scene(
            [matrix, plot],
            f"A threshold of {cut} catches {caught:,} of the {caught + missed:,} spams and loses "
            f"{lost:,} of the {kept + lost:,} good messages: {', '.join(scores)}.",
        )

    control = Control("slider", "threshold", THRESHOLDS, 0.5)
    return Explorable("Which mistake would you rather make?", [control], draw)
