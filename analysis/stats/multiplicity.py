"""Correction across a family of tests."""

from collections.abc import Iterable

import numpy as np
from scipy import stats


def benjamini_hochberg(p_values: Iterable[float | None]) -> list[float | None]:
    """Adjusted p-values in the order given. A skipped test stays None and is not counted."""
    raw = np.array(list(p_values), dtype=np.float64)
    tested = ~np.isnan(raw)
    if tested.any():
        raw[tested] = stats.false_discovery_control(raw[tested], method="bh")
    return [float(p) if present else None for p, present in zip(raw, tested, strict=True)]
