"""Work that may take seconds runs in lanes, one job at a time in each.

That bounds the server's memory, and leaves threads free for light requests however busy the lanes are.
"""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from queue import SimpleQueue
from threading import Semaphore, Thread
from typing import TypeVar

from bridge.errors import BridgeError

T = TypeVar("T")


class Lane:
    """A short queue of jobs, with its own thread, since the C allocator keeps each thread's freed memory apart."""

    def __init__(self, places: int) -> None:
        self.places, self._free = places, Semaphore(places)
        self.is_working = False
        self._jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()
        Thread(target=self._work, daemon=True).start()  # an executor's thread would hold up Ctrl-C

    def run(self, job: Callable[[], T]) -> T:
        if not self._free.acquire(blocking=False):
            raise BridgeError(
                "BridgeHand is still busy with earlier questions; press the button again in a moment"
            )
        try:
            result: Future[T] = Future()
            self._jobs.put(partial(self._settle, job, result))
            return result.result()
        finally:
            self._free.release()

    def _work(self) -> None:
        while True:
            self._jobs.get()()

    def _settle(self, job: Callable[[], T], result: Future[T]) -> None:
        self.is_working = True
        try:
            result.set_result(job())
        except Exception as error:
            result.set_exception(error.with_traceback(None) if isinstance(error, BridgeError) else error)
        self.is_working = False


QUESTIONS, FILES, SOLVING = LANES = Lane(8), Lane(2), Lane(2)
