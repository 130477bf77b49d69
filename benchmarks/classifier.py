"""Time NaiveBayes beside scikit-learn, and print Markdown tables.

    python benchmarks/classifier.py [--seed N] [--only TEXT]

docs/classifier.md gives the method and the figures.
"""

import argparse
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from platform import python_version
from statistics import geometric_mean
from time import perf_counter
from typing import Any

import numpy as np
import pandas as pd
import scipy
import sklearn
from scipy import sparse
from sklearn.naive_bayes import BernoulliNB, CategoricalNB, GaussianNB, MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder
from threadpoolctl import threadpool_info

from nbhelpers import NaiveBayes

RIVALS: dict[str, tuple[str, Callable[[], Any]]] = {
    "Gaussian": ("auto", GaussianNB),
    "categorical": ("categorical", CategoricalNB),
    "Bernoulli": ("bernoulli", BernoulliNB),
    "sparse counts": ("auto", MultinomialNB),
    "text": ("auto", lambda: make_pipeline(OrdinalEncoder(), CategoricalNB())),
}
DENSE = ["Gaussian", "categorical", "Bernoulli"]
# (rows, columns, classes) at the edges of the range. The code was tuned on these.
EDGES = [(10**4, 4, 2), (10**4, 4, 20), (10**4, 800, 2), (10**4, 800, 20), (10**6, 4, 2)]
MOST_VALUES = 2 * 10**7  # in a drawn shape, to keep a run to minutes


@dataclass
class Case:
    kind: str
    shape: tuple[int, int, int]
    target: int
    note: str = ""  # "drawn", or a variant that `make_data` knows


def cases(rng: np.random.Generator) -> Iterator[Case]:
    def draw(rows: tuple[float, float], columns: tuple[float, float], most: float) -> Any:
        """A shape from the ranges, uniform in the logarithm."""
        while True:
            n, d, k = (round(np.exp(rng.uniform(*np.log(r)))) for r in (rows, columns, (2, 20)))
            if n * d <= most:
                return n, d, k

    for kind in DENSE:
        yield from (Case(kind, shape, 4) for shape in [*EDGES, (10**6, 16, 5)])
        yield from (Case(kind, draw((1e4, 1e6), (4, 800), MOST_VALUES), 4, "drawn") for _ in "abcd")
    # These fit the cache, which helps scikit-learn most, and are too small to gain from threads.
    yield from (Case("Gaussian", shape, 4) for shape in [(10**4, 60, 3), (20_000, 30, 4)])
    yield from (Case("Gaussian", (10**4, 60, 3), 4, note) for note in ["float32", "as from CSV"])
    for note in ["as category", "100 values", "1,000 values"]:
        yield Case("categorical", (10**4, 50, 3), 4, note)
    yield from (Case("Gaussian", (10**5, 30, 3), 4, note) for note in ["float32", "far from 0"])
    for shape in [(10**5, 30, 3), (10**4, 800, 2)]:
        yield from (Case(kind, shape, 4, "as from CSV") for kind in DENSE)
    yield from (Case(kind, (150, 4, 3), 2) for kind in DENSE)
    shapes = [(10**4, 50_000, 20), (10**5, 20_000, 2)]
    for note in ["15 words", "100 words"]:
        yield from (Case("sparse counts", shape, 2, note) for shape in shapes)
        yield Case("sparse counts", draw((1e4, 1e5), (5e3, 1e5), 1e10), 2, f"{note}, drawn")
    yield Case("text", (10**5, 8, 3), 2)
    yield Case("text", draw((1e4, 1e5), (4, 40), 1e6), 2, "drawn")


def make_data(kind: str, shape: tuple, rng: np.random.Generator, note: str = "") -> tuple:
    """Random data in which every column says a little about the class."""
    n, d, k = shape
    y = rng.integers(k, size=n)
    if kind == "Gaussian":
        means = rng.normal(2000 if note == "far from 0" else 5, 0.5, size=(k, d))
        X = rng.normal(size=(n, d)) + means[y]
        return X.astype(np.float32) if note == "float32" else X, y
    if kind == "Bernoulli":
        return (rng.random((n, d)) < rng.uniform(0.1, 0.5, size=(k, d))[y]).astype(float), y
    if kind == "sparse counts":  # with Zipf's frequencies
        rows = np.repeat(np.arange(n, dtype=np.int32), 15 if "15 words" in note else 100)
        words = ((d ** rng.random(len(rows)) + y[rows]) % d).astype(np.int32)
        return sparse.csr_array((np.ones(len(rows), dtype=int), (rows, words)), shape=(n, d)), y
    n_values = {"100 values": 100, "1,000 values": 1000}.get(note, 8)
    X = rng.integers(n_values - 2, size=(n, d)) + rng.integers(3, size=(k, d))[y]
    X -= X.min(axis=0)
    if kind == "text":
        return np.array([f"value {v}" for v in range(8)], dtype=object)[X], y
    return X, y


def containers(X: Any, y: Any, note: str = "") -> dict[str, tuple[Any, Any]]:
    if sparse.issparse(X):
        return {"sparse": (X, y)}
    frame = pd.DataFrame(X, columns=[f"x{j}" for j in range(X.shape[1])])
    forms = {"array": (X, y), "DataFrame": (frame, pd.Series(y))}
    if note == "as category":
        forms["DataFrame"] = frame.astype("category"), pd.Series(y)
    if note == "as from CSV":  # as `read_csv` makes it: an array for each column
        forms["DataFrame"] = pd.concat([frame[name].copy() for name in frame], axis=1), pd.Series(y)
    return forms


def best_times(jobs: list[Callable[[], Any]], seconds: float = 0.6) -> list[float]:
    """Run the jobs in turn, at least three times, and return each one's shortest time."""
    times: list[list[float]] = [[] for _ in jobs]
    stop = perf_counter() + seconds
    while len(times[0]) < 3 or perf_counter() < stop:
        for job, record in zip(jobs, times, strict=True):
            start = perf_counter()
            job()
            record.append(perf_counter() - start)
    return [min(record) for record in times]


def fit_and_predict(kind: str, X: Any, y: Any) -> list[Callable[[], Any]]:
    """Our job, and scikit-learn's."""
    likelihood, rival = RIVALS[kind]
    return [
        lambda: NaiveBayes(likelihood).fit(X, y).predict(X),
        lambda: rival().fit(X, y).predict(X),
    ]


def extra_memory(job: Callable[[], np.ndarray]) -> int:
    """Peak bytes allocated during the job, less its result."""
    tracemalloc.start()
    result = job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak - result.nbytes


def print_row(*cells: Any) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))


def report_speed(chosen: list[Case], rng: np.random.Generator) -> None:
    print_header("Input", "Rows × columns", "Classes", "Target", "Array or sparse", "DataFrame")
    ratios, misses = [], 0
    for case in chosen:
        cells: list[str] = []
        X, y = make_data(case.kind, case.shape, rng, case.note)
        for data in containers(X, y, case.note).values():
            jobs = fit_and_predict(case.kind, *data)
            if not cells and np.mean(jobs[0]() == jobs[1]()) < 0.999:
                raise SystemExit(f"The two classifiers disagree on {case}.")
            ours, theirs = best_times(jobs)
            ratios.append(theirs / ours)
            missed = ratios[-1] < case.target
            misses += missed
            cells.append(f"{ratios[-1]:.1f}x ({ours * 1000:.2f} ms){' **miss**' * missed}")
        n, d, k = case.shape
        shape = f"{n:,} × {d:,}" + (f" ({case.note})" if case.note else "")
        print_row(case.kind, shape, k, f"{case.target}x", *[*cells, ""][:2])
    print(f"\nGeometric mean: {geometric_mean(ratios):.1f}x (target 5x). ", end="")
    print(f"{misses} of {len(ratios)} ratios miss their target.")


def report_memory(rng: np.random.Generator) -> None:
    print_header("Extra memory / input, 10⁶ × 16 floats", "NaiveBayes", "GaussianNB")
    X, y = make_data("Gaussian", (10**6, 16, 5), rng)
    for name, data in containers(X, y).items():
        jobs = fit_and_predict("Gaussian", *data)
        print_row(name, *(f"{extra_memory(job) / X.nbytes:.2f}" for job in jobs))


def report_scaling(rng: np.random.Generator) -> None:
    print_header("Input", "Rows", "Time for ten times the rows")
    for kind in RIVALS:
        n, d = {"sparse counts": (20_000, 5_000), "text": (20_000, 16)}.get(kind, (10**5, 16))
        X, y = make_data(kind, (10 * n, d, 5), rng)
        small, large = best_times([fit_and_predict(kind, X[:m], y[:m])[0] for m in (n, 10 * n)])
        print_row(kind, f"{n:,} to {10 * n:,}", f"{large / small:.1f}x")


def main() -> None:
    parser = argparse.ArgumentParser(description="Time NaiveBayes beside scikit-learn.")
    parser.add_argument("--seed", type=int, default=0, help="draws other shapes and data")
    parser.add_argument("--only", choices=list(RIVALS), help="time one kind of input, and stop")
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    versions = ", ".join(f"{m.__name__} {m.__version__}" for m in (np, scipy, pd, sklearn))
    threads = max(
        library["num_threads"] for library in threadpool_info() if library["user_api"] == "blas"
    )
    print(f"Python {python_version()}, {versions}; BLAS threads: {threads}; seed {args.seed}.")
    report_speed([case for case in cases(rng) if args.only in (None, case.kind)], rng)
    if not args.only:
        report_memory(rng)
        report_scaling(rng)


if __name__ == "__main__":
    main()
