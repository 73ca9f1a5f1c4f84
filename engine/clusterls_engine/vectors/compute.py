"""Compiled loops, and the threads that run them."""

import functools
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager
from typing import Any, TypeVar, cast

import numba
import numpy as np
from threadpoolctl import threadpool_limits

Integer = int | np.integer[Any]
"""Kernels cast indices: unsigned ones skip the test for negatives, and one type means one compilation."""

Function = TypeVar("Function", bound=Callable[..., Any])
Task = TypeVar("Task")
Result = TypeVar("Result")


def kernel(function: Function) -> Function:
    """Compile `function` on first use, to run without the interpreter's lock.

    Kernels take their scratch arrays as arguments and call no NumPy functions: those take seconds to compile.
    """
    compile_with = functools.partial(
        numba.njit, nogil=True, fastmath={"reassoc", "contract"}, error_model="numpy"
    )
    try:
        return cast("Function", compile_with(cache=True)(function))
    except RuntimeError:  # There is no folder that the machine code can be saved in.
        return cast("Function", compile_with(cache=False)(function))


def thread_count() -> int:
    limit = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, int(limit)) if limit.isdecimal() else int(numba.config.NUMBA_NUM_THREADS)


def in_threads(work: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
    """`work` for each task. Tasks write to separate rows, so the number of threads changes no result."""
    pool = ThreadPoolExecutor(thread_count())
    try:
        return list(pool.map(work, tasks))
    finally:
        pool.shutdown(cancel_futures=True)


def spans(count: int) -> list[tuple[int, int]]:
    """`range(count)` cut into a few runs for each thread."""
    step = -(-count // (4 * thread_count()))
    return [(start, min(start + step, count)) for start in range(0, count, step)]


def one_blas_thread() -> AbstractContextManager[object]:
    """Our own threads share out many small matrix products better than BLAS splits each one."""
    return cast("AbstractContextManager[object]", threadpool_limits(1, "blas"))
