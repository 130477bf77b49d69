"""The classifier that the course arrives at: one prior, plus a sum of log likelihoods.

Read `estimator` first, with `labels` (y) and `options`. `likelihood` says what `gaussian`,
`categorical` and `counts` must each supply: tally a batch, turn the tallies into parameters, and
score rows. The rest is there for speed: `table` cuts X into blocks of rows, `threads` shares the
blocks between two cores, `products` does the arithmetic on one, and `codes` numbers categories.
"""

from .estimator import NaiveBayes

__all__ = ["NaiveBayes"]
