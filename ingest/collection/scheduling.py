"""Runs endpoints side by side, and the models of each in turn."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing

from urne.ingest.collection.asking import Interview
from urne.ingest.collection.endpoints import PROVIDERS
from urne.ingest.collection.transport import Connection


class Scheduler:
    def __init__(self, interviews: Sequence[Interview], concurrency: int | None) -> None:
        self.error: Exception | None = None
        """What went wrong on our side, such as a full disk. It stops everything."""
        self._interviews, self._concurrency = interviews, concurrency
        queues: dict[str, list[Interview]] = {}
        for interview in interviews:
            queues.setdefault(interview.model.endpoint.base_url, []).append(interview)
        self._queues = list(queues.values())
        self._threads: list[threading.Thread] = []

    def start(self) -> None:
        self._threads = [self._spawn(self._take_turns, queue) for queue in self._queues]

    def stop(self, reason: str) -> None:
        """Send nothing more. Requests in flight go on."""
        for interview in self._interviews:
            interview.stop(reason)

    def abort(self, error: Exception) -> None:
        self.error = self.error or error
        self.stop("The run could not go on")

    def has_finished(self, *, within: float) -> bool:
        deadline = time.monotonic() + within
        for thread in self._threads:
            thread.join(max(deadline - time.monotonic(), 0))
        return not any(thread.is_alive() for thread in self._threads)

    def _spawn(self, work: Callable[..., None], *arguments: object) -> threading.Thread:
        def guarded() -> None:
            try:
                work(*arguments)
            except Exception as error:
                self.abort(error)

        # A request that hangs must not keep an interrupted run alive.
        thread = threading.Thread(target=guarded, daemon=True)
        thread.start()
        return thread

    def _take_turns(self, queue: list[Interview]) -> None:
        for position, interview in enumerate(queue):
            self._conduct(interview)
            if interview.endpoint_fault:
                for later in queue[position + 1 :]:
                    if later.key == interview.key:
                        later.stop(interview.endpoint_fault)

    def _conduct(self, interview: Interview) -> None:
        self._ask(interview, until_proven=True)
        if interview.is_proven:
            count = self._concurrency or PROVIDERS[interview.model.endpoint.provider].concurrency
            for thread in [self._spawn(self._ask, interview) for _ in range(count)]:
                thread.join()

    def _ask(self, interview: Interview, until_proven: bool = False) -> None:
        with closing(Connection(interview.model.endpoint, interview.key)) as connection:
            while interview.ask_next(connection):
                if until_proven and interview.is_proven:
                    return
