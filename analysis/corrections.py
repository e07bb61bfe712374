"""Benjamini–Hochberg correction within the families that the seed `test_families` declares."""

from collections import defaultdict
from typing import cast

from duckdb import DuckDBPyConnection

from urne.analysis.questions import Row
from urne.analysis.settings import Settings
from urne.analysis.stats import benjamini_hochberg
from urne.analysis.stats.ties import RELATIVE_NOISE


def correct(connection: DuckDBPyConnection, settings: Settings, tests: list[Row]) -> None:
    """Add `family` and `p_adjusted` to the tests of one polity, or of one plasticity corpus.

    A test that no family declares is corrected with the other rows of its own id.
    """
    declared = {
        (test, subject): family
        for test, subject, family in connection.execute(
            "select test, subject, family from seeds.test_families where analysis = ?",
            [settings.analysis],
        ).fetchall()
    }
    families: dict[object, list[Row]] = defaultdict(list)
    for row in tests:
        test = row["test"]
        if _is_left_out(row, settings):
            row["p_adjusted"] = 1.0
            continue
        row["family"] = declared.get((test, row.get("subject")), declared.get((test, None), test))
        families[row["family"]].append(row)
    for rows in families.values():
        for row, adjusted in zip(rows, benjamini_hochberg(map(_p_value, rows)), strict=True):
            row["p_adjusted"] = adjusted


def _is_left_out(row: Row, settings: Settings) -> bool:
    return (
        row["test"] == "language_mcnemar"
        and settings.mcnemar_family == "below_one"
        and (_p_value(row) or 0) > 1 - RELATIVE_NOISE
    )


def _p_value(row: Row) -> float | None:
    return cast(float | None, row.get("p_value"))
