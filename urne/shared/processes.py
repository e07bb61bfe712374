"""What each of urne's processes sets for itself, the first part before it imports libraries."""

import atexit
import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_OBJECTS_IN_A_SHORT_PAUSE = 700


def prepare() -> None:
    # Our matrices are small, and BLAS threads that spin for a busy core triple the time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing makes millions of objects that stay. By default Python searches them for garbage
    # again and again, and once more on its way out.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)


@contextmanager
def short_pauses() -> Iterator[None]:
    """For work that others wait on. One large search for garbage stops all threads for 0.2 s."""
    before = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(_OBJECTS_IN_A_SHORT_PAUSE)
    try:
        yield
    finally:
        gc.set_threshold(*before)
        gc.unfreeze()
