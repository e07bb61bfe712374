"""What every statistic hands back, and the one way in which it declines."""

import math
from dataclasses import dataclass

Bounds = tuple[float | None, float | None]


class Undefined(Exception):
    """The data cannot support the statistic. The message is a sentence for the reader.

    Not a ValueError: those mark a caller's mistake, which must not be recorded as a skipped test.
    """


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval. The bounds are None where the data gives none."""

    value: float
    ci_low: float | None
    ci_high: float | None

    def __post_init__(self) -> None:
        _store_finite_floats(self, "value", "ci_low", "ci_high")


@dataclass(frozen=True, kw_only=True)
class Result:
    """One hypothesis test. A part that is undefined while the rest stands is None."""

    method: str
    statistic: float | None
    p_value: float
    """Unadjusted, and two-sided wherever the effect has a sign."""
    effect: float | None
    effect_name: str | None
    ci_low: float | None
    """With `ci_high`, the 95% interval of the effect."""
    ci_high: float | None
    n: int
    """Observations that entered the test, after dropping those without an answer."""

    def __post_init__(self) -> None:
        _store_finite_floats(self, "statistic", "p_value", "effect", "ci_low", "ci_high")
        object.__setattr__(self, "n", int(self.n))


def _store_finite_floats(result: object, *fields: str) -> None:
    """Keep numpy scalars out of the database, and stop a NaN before anyone can print it."""
    for field in fields:
        value = getattr(result, field)
        if value is None:
            continue
        if not math.isfinite(value):
            raise ArithmeticError(f"A statistic computed {field} = {value}. This is a bug.")
        object.__setattr__(result, field, float(value))
