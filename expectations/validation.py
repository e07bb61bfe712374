"""Runs the suites on a source's records and words the failures."""

from typing import Any

import great_expectations as gx
import pandas as pd
from great_expectations.data_context.types.base import ProgressBarsConfig

from urne.expectations.suites import Rule, suite
from urne.shared import UrneError

ROWS_SHOWN = 10


def validate(
    source: str, frames: dict[str, pd.DataFrame], options: dict[str, Any] | None = None
) -> None:
    """Raise an error that names the rows unless every table passes its suite."""
    context = gx.get_context(mode="ephemeral")
    context.variables.progress_bars = ProgressBarsConfig(globally=False)
    asset = context.data_sources.add_pandas("raw").add_dataframe_asset("records")
    whole_frame = asset.add_batch_definition_whole_dataframe("whole")

    failures = []
    for table in frames:
        frame, rules = suite(source, table, frames, options or {})
        if not rules:
            continue
        for number, rule in enumerate(rules):
            rule.expectation.meta = {"rule": number}
        outcome = whole_frame.get_batch({"dataframe": frame}).validate(
            gx.ExpectationSuite(f"{source}.{table}", [rule.expectation for rule in rules]),
            result_format={"result_format": "SUMMARY", "partial_unexpected_count": ROWS_SHOWN},
        )
        failures += [
            _describe(table, rules[result.expectation_config.meta["rule"]], result.result, frame)
            for result in outcome.results
            if not result.success and result.expectation_config
        ]
    if failures:
        raise UrneError(
            f"the source '{source}' failed its checks.\n" + "\n".join(failures) + "\n"
            "Nothing was loaded. Correct these rows at the source and ingest it again."
        )


def _describe(table: str, rule: Rule, result: dict[str, Any], frame: pd.DataFrame) -> str:
    heading = f"The table {table} breaks the rule that {rule.meaning}"
    if "partial_unexpected_index_list" not in result:
        return f"{heading}: found {result.get('observed_value')}."
    lines = [f"{heading}:"]
    for index, value in zip(
        result["partial_unexpected_index_list"], result["partial_unexpected_list"], strict=True
    ):
        found = "" if isinstance(value, bool) or _is_uniqueness(rule) else f": found {value!r}"
        lines.append(f"  {frame.at[index, 'place']!s}{found}")
    if (more := result["unexpected_count"] - ROWS_SHOWN) > 0:
        lines.append(f"  and {more:,} more")
    return "\n".join(lines)


def _is_uniqueness(rule: Rule) -> bool:
    return isinstance(rule.expectation, gx.expectations.ExpectColumnValuesToBeUnique)
