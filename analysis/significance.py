"""One level for every test, interval and sentence. Importing this does not load scipy."""

from typing import Any

ALPHA = 0.05
"""Every interval covers 1 − ALPHA."""


def is_clear(test: Any) -> bool:
    """Whether a row of `results.tests` is significant after correction."""
    return test is not None and test.p_adjusted is not None and test.p_adjusted < ALPHA
