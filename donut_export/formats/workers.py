"""Encoding on other cores while the next frames are drawn. Pillow's encoders release the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from ..geometry import Size
from ..signals import uninterrupted

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_THREADS = 4
PIXELS_PER_TASK = 2**24
"""This keeps a task short, so that the threads end together and Ctrl-C is quick."""


@contextmanager
def in_order(
    encode: Callable[[Sequence[Item]], Result], store: Callable[[Result], object], size: Size
) -> Iterator[Callable[[Sequence[Item]], None]]:
    """Yield a function that takes frames of this size, to be encoded and then stored in order."""
    threads = min(MOST_THREADS, os.cpu_count() or 1)
    task_length = max(1, PIXELS_PER_TASK // (size[0] * size[1]))
    pool = ThreadPoolExecutor(threads)
    running: deque[Future[Result]] = deque()

    # An exception inside the pool's own code can orphan a thread, or leave a lock held for ever.
    def store_oldest() -> None:
        with uninterrupted():
            result = running.popleft().result()
        store(result)

    def submit(items: Sequence[Item]) -> None:
        for first in range(0, len(items), task_length):
            with uninterrupted():
                running.append(pool.submit(encode, items[first : first + task_length]))
            if len(running) > 2 * threads:  # Waiting here is what keeps memory flat.
                store_oldest()

    try:
        yield submit
        while running:
            store_oldest()
    finally:
        with uninterrupted():
            pool.shutdown(cancel_futures=True)
