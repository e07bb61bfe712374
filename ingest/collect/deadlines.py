"""Hangs up on connections that are past their deadline.

Keep-alive white space resets a socket's own timeout, so nothing else ends such a reply. One thread
watches them all, since a timer for each would take a fifth of a request's processor time.
"""

import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_TICK_SECONDS = 0.1


class Watch:
    def __init__(self) -> None:
        self._deadlines: dict[socket.socket, float] = {}
        self._lock = threading.Lock()
        self._is_running = False

    @contextmanager
    def until(self, deadline: float, line: socket.socket) -> Iterator[None]:
        with self._lock:
            self._deadlines[line] = deadline
            if not self._is_running:
                threading.Thread(target=self._run, daemon=True).start()
                self._is_running = True
        try:
            yield
        finally:
            with self._lock:
                del self._deadlines[line]

    def _run(self) -> None:
        while True:
            time.sleep(_TICK_SECONDS)
            with self._lock:
                for line, deadline in self._deadlines.items():
                    if time.monotonic() >= deadline:
                        with suppress(OSError):
                            line.shutdown(socket.SHUT_RDWR)
                if not self._deadlines:
                    self._is_running = False
                    return
