"""The classifier that the course arrives at: a log prior, plus a log likelihood for each column.

1. Start with `likelihood`, which names the three steps: tally, estimate and log likelihood.
2. Find the formulas in `categorical` (lesson 04), `gaussian` (07), `counts` and `text` (09).
3. In `estimator`, `_learn` and `_log_joints` take those steps, a block of rows at a time (12).

Of the other files, the docstrings are enough. `table` and `blocks` read X, `labels` reads y,
`options` chooses each column's likelihood, and `fast` has quick versions of a few plain lines.

Some Python here is new. `X: Table` and `-> None` only say what a function takes and gives back.
A function that says `yield` hands its results to a `for` loop one at a time.
"""

from .estimator import NaiveBayes

__all__ = ["NaiveBayes"]
