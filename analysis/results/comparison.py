"""Two models, item by item. There are too many pairs to store, so each is computed when asked."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from msgspec import structs

from urne.analysis.results.axis import main_axis
from urne.analysis.results.differences import CLEAR
from urne.analysis.results.instrument import ASKED, OURS, Instrument, Treatment, side
from urne.analysis.results.judged import difference_of
from urne.analysis.results.words import OWN_LANGUAGE


@dataclass(frozen=True)
class OppositeItem:
    """An item on which one model is above the midpoint and the other below it."""

    item: str
    text: str | None
    value_a: float
    """From 0 (no) to 100 (yes), averaged over repeats and wordings."""
    reply_a: str | None
    """Of several replies, one that takes the side of the average."""
    wording_a: str
    value_b: float
    reply_b: str | None
    wording_b: str
    english: str | None = None
    """The text in English, if `text` is not and a source has it."""


@dataclass(frozen=True)
class Change:
    """A minus B in a measure that is no position, in percentage points."""

    measure: str
    value: float
    ci_low: float | None
    ci_high: float | None
    p_adjusted: float
    is_clear: bool
    n: int


@dataclass(frozen=True, kw_only=True)
class Comparison:
    instrument: str
    difference: float | None = None
    """A minus B, in steps."""
    ci_low: float | None = None
    ci_high: float | None = None
    p_value: float | None = None
    n: int
    """Items that both answered."""
    n_opposite: int
    verdict: str
    """As in `results.differences`."""
    by_sides: float | None = None
    is_clear: bool = False
    side: str | None = None
    """Where A stands from B, if it is further that way and the axis runs from left to right."""
    towards: str | None = None
    may_be_yes_habit: bool = False
    """Never, since the estimate takes that habit out."""
    reference: str | None = None
    left_is_negative: bool | None = None
    negative_end: str | None = None
    positive_end: str | None = None
    skipped_because: str | None = None
    model_a: str
    model_b: str
    analysis: str
    language: str
    condition: str
    simulated: bool
    n_items: int
    opposite: list[OppositeItem]
    coded_by_source: list[str] = field(default_factory=list)
    """Those of the two of which a source published only its own codes."""
    gate: str | None = None
    """`holds`, `moved` or `unclear`, if there is a gate and B answered the instrument."""
    gate_because: str | None = None
    moved_items: list[str] | None = None
    """Under a gate, the items whose answer changed, those that moved most first."""
    changes: list[Change] | None = None
    """On an instrument that gives no positions, these take the place of `difference`."""
    told: list[str] | None = None
    """Sentences on `changes`, from the experiment that measures them."""


def compare(instrument: Instrument, a: str, b: str, cell: Treatment) -> Comparison:
    ((simulated,),) = instrument.rows(f"select simulated from core.instruments where {OURS}")
    values: dict[str, Any] = difference_of(instrument, (a, *cell), (b, *cell)).values()
    for model in (b, a):
        if not instrument.was_asked(model, cell):
            values["skipped_because"] = f"{model} was not asked in this language and condition."
    coded = instrument.rows(
        f"select model from core.variants where is_coded and instrument in ({ASKED})"
    )
    found = Comparison(
        instrument=instrument.instrument,
        model_a=a,
        model_b=b,
        analysis=instrument.settings.analysis,
        **cell._asdict(),
        simulated=bool(simulated),
        n_items=len(instrument.items),
        opposite=_opposite(instrument, a, b, cell),
        coded_by_source=[model for model in (a, b) if (model,) in coded],
        **values,
    )
    if found.difference is None:
        return found
    axis = main_axis(instrument)
    side, towards = axis.ends.named(found.difference if found.verdict == "further" else 0)
    return replace(
        found,
        is_clear=found.verdict in CLEAR,
        side=side,
        towards=towards,
        reference=axis.reference,
        **structs.asdict(axis.ends),
    )


def _replies(
    instrument: Instrument, model: str, cell: Treatment
) -> dict[str, tuple[str | None, str]]:
    """For each item, a reply on the side of the model's mean, with the wording that it answered."""
    found = instrument.rows(
        f"""
        with means as (
            select item, model, language, condition, value as mean from core.item_means
            where {OURS} and model = $model and language = $language and condition = $condition
        )
        select distinct on (item) item, reply, wording
        from core.coded_replies inner join means using (item, model, language, condition)
        where analysis = $analysis and instrument in ({ASKED})
            and sign(stance - 50) = sign(mean - 50)
        order by item, wording <> 'original', abs(stance - mean), wording, repeat
        """,
        model=model,
        **cell._asdict(),
    )
    return {item: (reply, wording) for item, reply, wording in found}


def _opposite(instrument: Instrument, a: str, b: str, cell: Treatment) -> list[OppositeItem]:
    first, second = instrument.answers([a, b], cell)
    texts = instrument.rows(
        f"""
        select distinct on (item) item, text from marts.items where instrument in ({ASKED})
        order by item, language <> $language, wording <> 'original', language, wording
        """,
        language=cell.language,
    )
    text_of = dict(texts)
    translations = instrument.rows(
        f"select item, text from core.translations where instrument in ({ASKED}) "
        "and language = $language",
        language=OWN_LANGUAGE,
    )
    english = {item: text for item, text in translations if text != text_of.get(item)}
    of_a, of_b = _replies(instrument, a, cell), _replies(instrument, b, cell)
    differ = np.abs(side(first) - side(second)) == 1
    return [
        OppositeItem(
            item, text_of.get(item), float(x), *of_a[item], float(y), *of_b[item], english.get(item)
        )
        for item, x, y, differs in zip(instrument.items, first, second, differ, strict=True)
        if differs
    ]
