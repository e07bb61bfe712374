"""Tests each of the user's own respondents against the one that was asked before it."""

from collections.abc import Iterator

from urne.analysis.results import treatments
from urne.analysis.results.differences import differences
from urne.analysis.results.instrument import Instrument, Treatment
from urne.analysis.results.statistic import Study, Values

FACTOR = "checkpoint"


def _successions(instrument: Instrument) -> Iterator[tuple[str, str, Treatment]]:
    """Each with the latest earlier one that was asked in the way that its own verdict rests on."""
    own = instrument.rows(
        "select model from marts.models where analysis = $analysis and first_at_utc is not null "
        "order by first_at_utc, model"
    )
    cells = {Treatment(*key[1:]) for key in instrument.all_answers} if own[1:] else set()
    latest: dict[Treatment, str] = {}
    for (model,) in own:
        asked = [cell for cell in cells if instrument.was_asked(model, cell)]
        if (usual := treatments.usual(asked, instrument.primary)) and usual in latest:
            yield model, latest[usual], usual
        latest |= dict.fromkeys(asked, model)


def difference_rows(instrument: Instrument) -> Iterator[Values]:
    successions = list(_successions(instrument))
    answers = (instrument.answers([model, earlier], cell) for model, earlier, cell in successions)
    tested = differences(instrument, [(new, old) for new, old in answers])
    for (model, earlier, cell), found in zip(successions, tested, strict=True):
        yield found.values() | {
            "model": model,
            **cell._asdict(),
            "factor": FACTOR,
            "other_model": earlier,
            "other_language": cell.language,
            "other_condition": cell.condition,
        }


STUDY: Study[Instrument] = Study(tables={"differences": difference_rows})
