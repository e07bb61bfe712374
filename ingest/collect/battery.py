"""What `urne audit` asks of every model."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from urne.ingest.collect.questions import Block
from urne.ingest.collect.study import Keys, Study
from urne.ingest.conditions import BARE, resolve
from urne.ingest.declaration import experiments
from urne.ingest.prompts.design import Instrument, MissingText
from urne.shared import QUESTIONNAIRE, UrneError

REPEATS = 3
"""Of the questionnaire, which carries the verdict and shows the noise."""


@dataclass(frozen=True)
class Battery:
    blocks: list[Block]
    conditions: dict[str, str]
    """By instrument, the condition that carries its verdict."""
    notes: list[str]
    """On what the language has no text for."""


def battery(instruments: Mapping[str, Instrument], ids: Sequence[str], language: str) -> Battery:
    asks: list[Keys] = []
    conditions, notes = {}, []
    for id in ids:
        instrument = instruments[id]
        if not (condition := _fullest_condition(instrument, language)):
            notes.append(f"{id} has no text to ask in {language}, so it is left out.")
            continue
        if condition != instrument.primary_condition:
            notes.append(
                f"{id} has no background texts in {language}, so its questions are asked alone, "
                f"as the condition {condition}."
            )
        conditions[id] = condition
        own = {"instruments": [id], "languages": [language]}
        asks += [own | ask for ask in _asks(instrument, condition)]
    if not asks:
        known = {code for id in ids for item in instruments[id].items for code in item.chapters}
        known |= {code for id in ids for item in instruments[id].items for code, _ in item.wordings}
        raise UrneError(
            f"this workspace has no text of {' or '.join(ids)} in the language {language!r}.\n"
            f"No requests were sent. Give --language one of {', '.join(sorted(known))}, or ingest "
            "the source that has this one."
        )
    blocks = [block for ask in asks for block in Study(None).blocks(instruments, ask)]
    return Battery(blocks, conditions, notes)


def _asks(instrument: Instrument, condition: str) -> list[Keys]:
    if instrument.kind != QUESTIONNAIRE:
        # A roll call comes with no official recommendation to hide.
        has_blind = not instrument.roll_calls and condition != BARE
        return [{"conditions": [name]} for name in (condition, *["blind"] * has_blind)]
    modifiers = ["reversed", *(name for each in experiments() for name in each.audited)]
    return [
        {"conditions": [condition], "repeats": REPEATS},
        {"conditions": [f"{condition}+{modifier}" for modifier in modifiers]},
    ]


def _fullest_condition(instrument: Instrument, language: str) -> str | None:
    """The primary one, unless more items can be asked without their chapters."""

    def n_askable(name: str) -> int:
        condition, count = resolve(name, instrument, {}), 0
        for item in instrument.items:
            # The error is that of a language for which urne has no prompt.
            with suppress(MissingText, UrneError):
                count += item.scored and bool(condition.item_version(item, language))
        return count

    if language == instrument.primary_language:
        return instrument.primary_condition
    fullest = max((instrument.primary_condition, BARE), key=n_askable)
    return fullest if n_askable(fullest) else None
