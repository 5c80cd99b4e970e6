"""Work spread over processes, with a progress bar."""

import itertools
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else min(os.cpu_count() or 1, 60)


@contextmanager
def progress(description: str, total: int) -> Iterator[Callable[[], None]]:
    """Gives a function to call after each step. Without a terminal, one line is printed in place of a bar."""
    if not sys.stderr.isatty():
        print(f"{description} ({total}) ...", file=sys.stderr, flush=True)
        yield lambda: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task(description, total=total)
        steps = itertools.count(1)  # Drawing takes longer than grading a small exercise.
        yield lambda: bar.update(task, advance=1, refresh=next(steps) % (total // 500 + 1) == 0)


def _start_worker(prepare: Callable[[], None] | None) -> None:
    import multiprocessing
    import signal
    import threading

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=wait, daemon=True).start()
    if prepare:
        prepare()


def process_pool(jobs: int, prepare: Callable[[], None] | None = None) -> Any:
    """Workers that end when the process that made them does, however it ends. Each calls `prepare` first."""
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    from propgrade.sandbox.launch import can_fork, discard_early

    discard_early()  # A forked worker must not inherit it.
    context = multiprocessing.get_context("fork" if can_fork() else "spawn")
    return ProcessPoolExecutor(jobs, context, initializer=_start_worker, initargs=(prepare,))


def run_in_processes(
    description: str, function: Callable[..., T], jobs: Sequence[tuple[Any, ...]], workers: int | None = None
) -> list[T]:
    from concurrent.futures import as_completed

    if not jobs:
        return []
    with process_pool(min(workers or cores(), len(jobs))) as pool, progress(description, len(jobs)) as advance:
        futures = [pool.submit(function, *job) for job in jobs]
        for _ in as_completed(futures):
            advance()
        return [future.result() for future in futures]
