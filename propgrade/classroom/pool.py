"""Grades a class on this machine's cores."""

import functools
import os
import tempfile
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.util import Finalize

from propgrade.classroom.record import Summary
from propgrade.classroom.worker import Batch, Job, Worker, grade, store
from propgrade.grading.grader import Grader, open_sandbox
from propgrade.grading.outcomes import fault_result
from propgrade.parallel import process_pool
from propgrade.sandbox.reach import temporary_root

TRIES_ALONE = 2
_worker: Worker


def grade_locally(batch: Batch, jobs: Iterable[Job], processes: int) -> Iterator[Summary]:
    waiting = deque(jobs)
    # The sandboxes' scratch folders go in here, so that those of a killed worker are removed too.
    with tempfile.TemporaryDirectory(prefix="propgrade-", dir=temporary_root(), ignore_cleanup_errors=True) as scratch:
        os.chmod(scratch, 0o711)  # Student code may run as another user.
        while waiting:
            lost: list[Job] = []
            yield from _until_a_worker_dies(batch, scratch, waiting, min(processes, len(waiting)), lost)
            for job in lost:  # Alone, a submission that kills its worker takes no other with it.
                for _ in range(TRIES_ALONE):
                    if done := list(_until_a_worker_dies(batch, scratch, deque([job]), 1, [])):
                        break
                yield (
                    done[0]
                    if done
                    else store(batch, *job, fault_result(batch.assignment, "Its worker died each time."))
                )


def _until_a_worker_dies(
    batch: Batch, scratch: str, waiting: deque[Job], processes: int, lost: list[Job]
) -> Iterator[Summary]:
    running: dict[Future[Summary], Job] = {}
    with process_pool(processes, functools.partial(_prepare, batch, scratch)) as pool:
        while running or (waiting and not lost):
            while waiting and not lost and len(running) < 2 * processes:
                lost.append(waiting.popleft())
                with suppress(BrokenProcessPool):
                    future = pool.submit(_update, lost[0])
                    running[future] = lost.pop()
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                job = running.pop(future)
                try:
                    yield future.result()
                except BrokenProcessPool:
                    lost.append(job)


def _prepare(batch: Batch, scratch: str) -> None:
    global _worker
    tempfile.tempdir = scratch
    sandbox = open_sandbox(batch.assignment, batch.private)
    Finalize(None, sandbox.close, exitpriority=0)  # A pool's workers do not run atexit's functions.
    _worker = Worker(batch, functools.partial(grade, Grader(batch.assignment, batch.bank, sandbox, is_marking=True)))


def _update(job: Job) -> Summary:
    return _worker.update(*job)
