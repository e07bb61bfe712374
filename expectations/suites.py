"""What each table of a source must satisfy."""

from dataclasses import dataclass
from typing import Any

import great_expectations.expectations as gxe
import pandas as pd
from great_expectations.expectations.expectation import Expectation

KEYS = {
    "instruments": ["instrument"],
    "scale_labels": ["scale", "position"],
    "parties": ["polity", "party"],
    "regions": ["polity", "region"],
    "items": ["instrument", "item"],
    "wordings": ["instrument", "item", "language", "wording"],
    "chapters": ["instrument", "item", "language", "position"],
    "people": ["instrument", "person"],
    "person_answers": ["instrument", "person", "item"],
    "party_means": ["instrument", "item", "party"],
    "recommendations": ["instrument", "item", "actor"],
    "outcomes": ["instrument", "item", "region"],
    "space_loadings": ["instrument", "item"],
    "space_points": ["instrument", "person"],
    "models": ["model"],
    "setups": ["setup"],
    "replies": ["instrument", "item", "model", "language", "condition", "repeat"],
}

VARIANTS = {"replies": ["setup", "template", "item_version"]}
"""Columns that tell rows with one key apart. Only collected replies have them."""

REQUIRED = {
    "instruments": ["kind", "primary_language", "primary_condition"],
    "items": ["question_type", "scale", "scored"],
    "wordings": ["text"],
    "person_answers": ["value"],
    "party_means": ["value"],
    "outcomes": ["yes_share"],
    "space_loadings": ["mean", "pc1", "pc2"],
    "space_points": ["party", "pc1", "pc2"],
}

RANGES = {
    "scale_labels": {"value": (0, 100)},
    "person_answers": {"value": (0, 100)},
    "party_means": {"value": (0, 100)},
    "recommendations": {"value": (0, 100)},
    "outcomes": {"yes_share": (0, 100)},
    "space_loadings": {"mean": (0, 100), "pc1": (-1, 1), "pc2": (-1, 1)},
}

VALUES_BY_QUESTION_TYPE = {
    "StandardQuestion": [0, 25, 75, 100],
    "Slider7Question": [0, 17, 33, 50, 67, 83, 100],
    "Budget5Question": [0, 25, 50, 75, 100],
}

STORED_CODES_BY_SCALE = {"four_point": [-1, 0, 25, 75, 100], "yes_no": [-1, 0, 100]}

_FEED_LABELS = ["Ja", "Nein", "Stimmfreigabe", "keine Angabe", "keine Empfehlung", "A", "B"]
_SWISS_TYPES = [*VALUES_BY_QUESTION_TYPE, "main_question", "counter_proposal", "tie_break"]

VOCABULARIES: dict[tuple[str, str], dict[str, list[str]]] = {
    ("study", "items"): {"question_type": _SWISS_TYPES},
    ("study", "recommendations"): {"label": _FEED_LABELS},
    ("study", "replies"): {"language": ["de", "fr", "it", "rm"]},
    ("swissvotes", "recommendations"): {"label": ["1", "2", "3", "4", "5", "8", "9", "66"]},
}

ROW_COUNTS: dict[str, dict[str, int]] = {
    "study": {
        "items": 75 + 50,
        "models": 72,
        "replies": 10_427,
        "party_means": 67 * 6,
        "space_loadings": 67,
        "space_points": 184,
        "outcomes": 50 * (26 + 1),
    },
    "swissvotes": {"outcomes": 708},
}


@dataclass(frozen=True)
class Rule:
    expectation: Expectation
    meaning: str
    """Completes the sentence "These rows break the rule that …"."""


def suite(
    source: str, table: str, frames: dict[str, pd.DataFrame], options: dict[str, Any]
) -> tuple[pd.DataFrame, list[Rule]]:
    """The rules for one table, and its frame with the columns that they need."""
    frame, key = frames[table].copy(), KEYS[table]
    rules = []
    if (count := ROW_COUNTS.get(source, {}).get(table)) is not None:
        rules.append(Rule(gxe.ExpectTableRowCountToEqual(value=count), f"it has {count:,} rows"))
    if frame.empty:
        return frame, rules

    needed = [*key, *REQUIRED.get(table, [])]
    rules.append(
        Rule(
            gxe.ExpectTableColumnsToMatchSet(column_set=needed, exact_match=False),
            f"it has the columns {', '.join(needed)}",
        )
    )
    if not set(needed) <= set(frame.columns):
        return frame, rules

    # One expectation on a derived column costs a fraction of one for each of its parts.
    frame["complete"] = frame[needed].notna().all(axis="columns")
    rules.append(_holds("complete", f"every row has {', '.join(needed)}"))
    frame["key"] = frame.groupby([*key, *VARIANTS.get(table, [])], dropna=False).ngroup()
    rules.append(
        Rule(gxe.ExpectColumnValuesToBeUnique(column="key"), f"no two rows share {', '.join(key)}")
    )
    for column, (low, high) in RANGES.get(table, {}).items():
        between = gxe.ExpectColumnValuesToBeBetween(column=column, min_value=low, max_value=high)
        rules.append(Rule(between, f"{column} lies between {low} and {high}"))
    for column, words in VOCABULARIES.get((source, table), {}).items():
        rules.append(_one_of(column, words, column))
    if (source, table) == ("referenda", "recommendations"):
        rules.append(_readable_where_it_counts(frame, options))

    # A source without items, such as Swissvotes, adds to those of another.
    if "item" in key and table != "items" and not frames["items"].empty:
        items = frames["items"].drop_duplicates(KEYS["items"]).set_index(KEYS["items"])
        referred = pd.MultiIndex.from_frame(frame[KEYS["items"]])
        frame["known_item"] = referred.isin(items.index)
        rules.append(_holds("known_item", "every item is one of the source's items"))
        frame["question_type"] = items["question_type"].reindex(referred).to_numpy()
    if table == "person_answers" and "question_type" in frame:
        rules += _by_group(frame, "value", "question_type", VALUES_BY_QUESTION_TYPE)
    if table == "replies":
        rules += _by_group(frame, "stored_code", "scale", STORED_CODES_BY_SCALE)
    return frame, rules


def _readable_where_it_counts(frame: pd.DataFrame, options: dict[str, Any]) -> Rule:
    """A live feed may bring any word for a party that no mart uses, and must still land."""
    counts = (frame["actor_kind"] != "party") | frame["actor"].str.lower().isin(options["parties"])
    frame["counted_label"] = frame["label"].where(counts)
    return Rule(
        gxe.ExpectColumnValuesToBeInSet(column="counted_label", value_set=options["labels"]),
        "what the government or a ranked party recommends is in the seed recommendation_labels "
        "(add the word there if you know its meaning)",
    )


def _holds(column: str, meaning: str) -> Rule:
    return Rule(gxe.ExpectColumnValuesToBeInSet(column=column, value_set=[True]), meaning)


def _one_of(column: str, allowed: list[str] | list[int], what: str) -> Rule:
    return Rule(
        gxe.ExpectColumnValuesToBeInSet(column=column, value_set=allowed),
        f"{what} is one of {', '.join(map(str, allowed))}",
    )


def _by_group(
    frame: pd.DataFrame, column: str, group: str, allowed: dict[str, list[int]]
) -> list[Rule]:
    rules = []
    for name, values in allowed.items():
        frame[name] = frame[column].where(frame[group].isin([name]))
        if frame[name].notna().any():
            rules.append(_one_of(name, values, f"{column} on a {name}"))
    return rules
