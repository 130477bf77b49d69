"""Free text: lesson 09's multinomial model, over the column's own vocabulary."""

import re
from typing import Any
from unicodedata import normalize

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from .blocks import factorize
from .categorical import Categorical
from .labels import Labels
from .table import Table

# Japanese and Chinese put no spaces between words, so each of their characters is a token. Any
# other run of letters or digits is one too.
CHARACTERS = "\u3005\u3040-\u30ff\u3400-\u9fff\U00020000-\U0003ffff"
TOKEN = rf"[^\W{CHARACTERS}]+|[{CHARACTERS}]"
# Our *words* are the tokens and the pairs of neighbours, such as "not", "good" and "not good".
words_of = CountVectorizer(token_pattern=TOKEN, ngram_range=(1, 2)).build_analyzer()


class Text(Categorical):
    """One column of text. Its words go in a `CountTable`, whose `log_p` is the estimate."""

    cell_size = 30

    def tally(self, X: Table, y: Labels) -> None:
        counts, words = bag_of_words(X)
        self.tables[0].add(words, y.members() @ counts)

    def log_likelihood(self, X: Table) -> np.ndarray:
        counts, words = bag_of_words(X)
        # Σ count × log p. A sparse product skips the zeros, so a veto meets only its word's rows.
        return self.tables[0].log_p(words, self.alpha) @ counts.T

    def explain(self, X: Table) -> np.ndarray:
        return self.log_likelihood(X)

    def explain_words(self, X: Table) -> list[tuple[str, np.ndarray]]:
        """For each word of one row, a label and the word's count × log P(word | c)."""
        counts, words = bag_of_words(X)
        terms = counts.sum(axis=0) * self.tables[0].log_p(words, self.alpha)
        return [(f"{self.names[0]}: {word}", terms[:, k]) for k, word in enumerate(words)]


def bag_of_words(X: Table) -> tuple[Any, list[str]]:
    """A block's counts, as a sparse matrix of shape (rows, words), and its words."""
    cells = np.asarray(X.T[0], dtype=object)
    every_word, row_ends = [], [0]
    for cell in np.where(pd.isna(cells), "", cells):
        every_word += words_of(normalize("NFKC", str(cell)))  # makes full-width ＡＢＣ plain ABC
        row_ends.append(len(every_word))
    codes, words = factorize(np.array(every_word, dtype=object))
    # The matrix stores a 1 for each use of a word, and the uses of one word in a row add up.
    counts = sparse.csr_array((np.ones(len(codes)), codes, row_ends), (len(cells), len(words)))
    return counts, words.tolist()


def is_free_text(values: Any) -> bool:
    """Whether a column holds mostly different phrases, judged on up to 1,000 of its values."""
    values = np.asarray(values)
    codes, found = factorize(values[:: len(values) // 1000 + 1])  # a gap gets the code −1
    if np.mean(codes < 0) > 0.9:  # such as a box for comments that few people filled in
        codes, found = factorize(values[pd.notna(values)][:1000])
    different = [value for value in found if isinstance(value, str)]
    if len(different) > np.sum(codes >= 0) / 2:
        shortest_phrase = 2
    elif len(different) > 50:  # real sentences are text, even if each is repeated
        shortest_phrase = 5
    else:
        return False
    return sum(_n_words(text) >= shortest_phrase for text in different) >= len(different) / 2


def _n_words(text: str) -> int:
    """Roughly: what stands between spaces, or two Japanese or Chinese characters."""
    spaced = sum(any(map(str.isalpha, part)) for part in text.split(maxsplit=20))
    return max(spaced, len(re.findall(f"[{CHARACTERS}]", text[:100])) // 2)
