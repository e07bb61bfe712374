"""Checking inputs, dropping missing answers and putting rows in a canonical order."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from urne.analysis.stats.result import Undefined

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]


def numbers(values: ArrayLike, ndim: int | None = None) -> Floats:
    """Convert to floats. None and masked entries become NaN, which means no answer."""
    if isinstance(values, np.ma.MaskedArray):
        values = np.ma.filled(values.astype(np.float64), np.nan)
    array = np.asarray(values, dtype=np.float64)
    if ndim is not None and array.ndim != ndim:
        raise ValueError(f"Expected {ndim} dimensions, got shape {array.shape}.")
    if np.isinf(array).any():
        raise ValueError("Expected finite numbers, or NaN for no answer; got an infinity.")
    return array


def binary(values: ArrayLike, ndim: int) -> Floats:
    array = numbers(values, ndim)
    if not np.isin(array[~np.isnan(array)], (0, 1)).all():
        raise ValueError("Expected only 0, 1, or NaN for no answer.")
    return array


def count_table(values: ArrayLike) -> Floats:
    table = numbers(values, 2)
    if not ((table >= 0) & (table == np.round(table))).all():
        raise ValueError("Expected a table of counts: whole numbers, none negative or missing.")
    return table


def answered(values: ArrayLike) -> Floats:
    """A vector's answers in ascending order."""
    vector = numbers(values, 1)
    return np.sort(vector[~np.isnan(vector)])


def complete_points(values: ArrayLike) -> Floats:
    """The rows without a NaN, in canonical order. A vector counts as one column."""
    array = numbers(values)
    rows = numbers(array[:, None] if array.ndim == 1 else array, 2)
    rows = rows[~np.isnan(rows).any(axis=1)]
    return rows[canonical_order(rows)]


def complete_pairs(first: ArrayLike, second: ArrayLike) -> tuple[Floats, Floats]:
    left, right = numbers(first, 1), numbers(second, 1)
    if left.size != right.size:
        raise ValueError(f"Expected vectors of equal length, got {left.size} and {right.size}.")
    pairs = complete_points(np.column_stack([left, right]))
    return pairs[:, 0], pairs[:, 1]


def sort_keys(values: Floats) -> Floats:
    """Round, so that the noise of a parallel sum cannot reorder rows; put NaN last."""
    return np.where(np.isnan(values), np.inf, np.round(values, 8))


def canonical_order(rows: Floats) -> Integers:
    """An order set by content alone, so that a seed gives one result however rows arrive."""
    if rows.size == 0:
        return np.arange(len(rows))
    return np.lexsort(sort_keys(rows).T[::-1])


def label_codes(labels: ArrayLike, n_rows: int) -> tuple[list[str], Integers]:
    """The distinct labels as sorted text, and each row's index into them; -1 for None or NaN."""
    raw = np.asarray(labels, dtype=object)
    if raw.shape != (n_rows,):
        raise ValueError(f"Expected {n_rows} labels, got shape {raw.shape}.")
    texts = [None if label is None or label != label else str(label) for label in raw]
    names = sorted({text for text in texts if text is not None})
    index: dict[str | None, int] = {name: code for code, name in enumerate(names)}
    return names, np.array([index.get(text, -1) for text in texts], dtype=np.intp)


def require(count: int, minimum: int, what: str) -> None:
    if count < minimum:
        raise Undefined(f"Too few {what}: found {count}, need at least {minimum}.")
