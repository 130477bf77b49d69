"""Work through blocks of rows on two cores."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache, partial, reduce
from operator import iadd

import numpy as np
from threadpoolctl import ThreadpoolController

from .table import Table

quietly = np.errstate(all="ignore")  # the likelihoods expect log 0, NaN and overflow


def over_blocks(work: Callable[[slice], list], blocks: list[slice]) -> list:
    """Do the work on each block, and add up the lists of tallies that it returns, item by item."""

    def run(half: list[slice]) -> list:
        return reduce(_add, map(work, half))

    # Always in two halves, so that the rounding does not depend on the machine's cores.
    first, second = blocks[: len(blocks) // 2], blocks[len(blocks) // 2 :]
    with one_blas_thread() as threads_allowed:
        run_second: Callable[[], list] = partial(run, second)
        if first and threads_allowed > 1:
            with suppress(RuntimeError):  # Python is shutting down, or has no threads
                as_helper = quietly(one_blas_thread()(run_second))  # these can be set per thread
                run_second = _helper(os.getpid()).submit(as_helper).result
        return _add(run(first), run_second()) if first else run_second()


def add_tallies(tally: Callable[[slice, slice], list], X: Table, n_classes: int) -> list:
    """Add up over all of X the (classes, columns) tables that `tally(rows, strip)` lists."""

    def tally_block(rows: slice) -> list:
        strips = [tally(rows, strip) for strip in X.strips(rows)]
        return strips[0] if len(strips) == 1 else list(np.concatenate(strips, axis=-1))

    # Each block makes whole tables, so it should outweigh them. Many classes need no more room.
    blocks = X.blocks(min(n_classes, 8), at_least=4 * n_classes * len(X.positions))
    return over_blocks(tally_block, blocks)


def add_strips(score: Callable[[slice, slice], np.ndarray], X: Table, rows: slice) -> np.ndarray:
    """Add up over a block's strips the (classes, rows) tables that `score(rows, strip)` gives."""
    return reduce(iadd, (score(rows, strip) for strip in X.strips(rows)))


def _add(tallies: list, more: list) -> list:
    return list(map(iadd, tallies, more))


@cache
def _helper(process: int) -> ThreadPoolExecutor:
    """A thread is slow to start, so we keep it. A forked process needs its own."""
    return ThreadPoolExecutor(1, "NaiveBayes")


@cache
def _blas_libraries() -> list:
    return ThreadpoolController().select(user_api="blas").lib_controllers


@contextmanager
def one_blas_thread() -> Iterator[int]:
    """A block's product is too small to share: its threads would mostly wait for one another."""
    before = {blas: blas.num_threads or 1 for blas in _blas_libraries()}
    # Only a caller that finds several threads restores them, so overlapping calls are safe.
    threaded = [blas for blas in before if before[blas] > 1]
    try:
        for blas in threaded:
            blas.set_num_threads(1)
        yield max(before.values(), default=2)
    finally:
        for blas in threaded:
            blas.set_num_threads(before[blas])
