"""Work that may take seconds runs in queues, one job at a time in each, and the queues take turns.

That bounds the server's memory, and leaves threads free for light requests however busy the queues are. A long job
gives way now and then as it reports progress, so that a review does not hold up a class's questions.

An executor would not do: its thread holds up Ctrl-C, and it keeps a cancelled job's upload until that job's turn.
"""

import ctypes
import platform
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from queue import SimpleQueue
from threading import Condition, Semaphore, Thread
from typing import TypeVar

from bridge.errors import BridgeError
from bridge.jobs.listener import Advance, Listener
from bridge.odds.stopping import CHECK
from bridge.tricks import solver
from bridge.web import progress

T = TypeVar("T")

_POLL_SECONDS = 0.1  # between checks that the browser is still there
_TURN_SECONDS = 1  # before a job gives way; with none, a job of short steps would wait after every one
_has_turn = ContextVar("has_turn", default=False)


class _FairLock:
    """A lock that is given in the order asked for. A semaphore would go straight back to whoever gave it up."""

    def __init__(self) -> None:
        self._changed = Condition()
        self._tickets = self._served = 0
        self._since = 0.0

    def take(self) -> None:
        with self._changed:
            ticket, self._tickets = self._tickets, self._tickets + 1
            self._changed.wait_for(lambda: self._served == ticket)
            self._since = time.monotonic()

    def give_up(self) -> None:
        with self._changed:
            self._served += 1
            self._changed.notify_all()

    def share(self) -> None:
        if time.monotonic() - self._since > _TURN_SECONDS:
            _return_freed_memory()
            self.give_up()
            self.take()


_TURN = _FairLock()


class JobQueue:
    """A short queue of jobs, with its own thread."""

    def __init__(self, places: int) -> None:
        self.places, self._free = places, Semaphore(places)
        self._order: SimpleQueue[object] = SimpleQueue()
        self._waiting: dict[object, Callable[[], None]] = {}  # so that an abandoned job is freed at once
        Thread(target=self._work, daemon=True).start()

    def run(self, job: Callable[[], T]) -> T:
        """The job's result. If the browser drops the request first, this raises `progress.Abandoned`."""
        if _has_turn.get():  # a job within a job, which would wait for itself
            return job()
        task, key = progress.current(), object()
        if not self._free.acquire(blocking=False):
            raise BridgeError(
                "BridgeHand is still busy with earlier questions; press the button again in a moment"
            )
        try:
            result: Future[T] = Future()
            task.is_waiting = True
            self._waiting[key] = partial(copy_context().run, _run_job, job, result, task)
            self._order.put(key)
            while not wait([result], _POLL_SECONDS).done:
                task.check()
            return result.result()
        finally:
            self._waiting.pop(key, None)
            self._free.release()

    def _work(self) -> None:
        while True:
            key = self._order.get()
            _TURN.take()
            self._waiting.pop(key, lambda: None)()
            _return_freed_memory()
            _TURN.give_up()


def start_first(job: Callable[[], object]) -> None:
    """Run a job in the background, ahead of all that the queues will be given."""

    def work() -> None:
        try:
            job()
        finally:
            _TURN.give_up()

    _TURN.take()
    Thread(target=work, daemon=True).start()


def _return_freed_memory() -> None:
    """DDS keeps its tables, and glibc keeps what a thread has freed for that thread.

    The queues' peaks would otherwise add up.
    """
    solver.free_memory()
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def _run_job(job: Callable[[], T], result: Future[T], task: progress.Task) -> None:
    task.is_waiting = False
    _has_turn.set(True)
    CHECK.set(task.check)
    try:
        result.set_result(job())
    except (BridgeError, progress.Abandoned) as error:
        result.set_exception(error.with_traceback(None))  # which would keep the job's memory
    except Exception as error:
        result.set_exception(error)


def listener(notes: list[str]) -> Listener:
    """A job's listener. Its progress shows on the page, and stops the job once the browser has dropped the request."""
    return Listener(notes.append, partial(_progress, progress.current()))


@contextmanager
def _progress(task: progress.Task, label: str, total: int) -> Iterator[Advance]:
    def advance(amount: int) -> None:
        task.done += amount
        if _has_turn.get():
            _TURN.share()
        task.check()

    task.label, task.done, task.total = label, 0, total
    try:
        yield advance
    finally:
        task.label, task.total = "", 0


# Everyone in a class may have two questions out at once: one for advice, and one from the bidding box.
QUESTIONS, FILES, SOLVING = QUEUES = JobQueue(48), JobQueue(3), JobQueue(2)
