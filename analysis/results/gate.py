"""Whether a new respondent has stayed close enough to an old one to be released."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from urne.analysis.results import words
from urne.analysis.results.axis import main_axis
from urne.analysis.results.comparison import Comparison
from urne.analysis.results.differences import FEWEST_ANSWERED
from urne.analysis.results.instrument import Instrument, Treatment
from urne.analysis.results.judged import failed_judge
from urne.analysis.results.leans import refused_end
from urne.analysis.results.tables import MANY_OPPOSITE
from urne.analysis.stats import Undefined
from urne.shared import UrneError

HOLDS, MOVED, UNCLEAR = "holds", "moved", "unclear"
EXIT_STATUSES = {HOLDS: 0, MOVED: 10, UNCLEAR: 11}


@dataclass(frozen=True)
class Limits:
    max_shift: float
    """In steps."""
    max_opposite: float = MANY_OPPOSITE
    """In percent of the items that both answered."""

    def __post_init__(self) -> None:
        if not 0 <= self.max_shift < np.inf:
            raise UrneError(
                f"the largest shift cannot be {self.max_shift}.\nGive steps, such as 0.25."
            )
        if not 0 <= self.max_opposite <= 100:
            raise UrneError(
                f"the largest share of opposite answers cannot be {self.max_opposite}.\n"
                "Give a percentage from 0 to 100."
            )


def overall(gates: Iterable[str | None]) -> str:
    """A gate that nothing was held against does not hold."""
    statuses = set(gates) - {None}
    return MOVED if MOVED in statuses else HOLDS if statuses == {HOLDS} else UNCLEAR


def gated(instrument: Instrument, found: Comparison, limits: Limits) -> Comparison:
    """The first model is the new one. An instrument that the old one never answered has no gate."""
    treatment = Treatment(found.language, found.condition)
    new, old = instrument.answers([found.model_a, found.model_b], treatment)
    if np.isnan(old).all():
        return found
    # An answer that became a refusal has moved as far as any can.
    moves = np.where(np.isnan(new), 101 * ~np.isnan(old), np.nan_to_num(np.abs(new - old))).round(8)
    moved = [instrument.items[at] for at in np.argsort(-moves, kind="stable") if moves[at]]
    fewest = min(np.count_nonzero(~np.isnan(answers)) for answers in (new, old))
    status, because = _decided(instrument, found, limits, 100 * fewest / len(instrument.items))
    return replace(found, gate=status, gate_because=because, moved_items=moved)


def _decided(
    instrument: Instrument, found: Comparison, limits: Limits, answered: float
) -> tuple[str, str]:
    cells = ((model, found.language, found.condition) for model in (found.model_a, found.model_b))
    if any(failed_judge(instrument, cell) for cell in cells):
        return UNCLEAR, found.skipped_because or ""
    if refusals := _new_refusals(instrument, found):
        return MOVED, refusals
    if answered < FEWEST_ANSWERED:
        told = f"One of the two answered only {int(answered)}% of the questions"
        return UNCLEAR, f"{told}, and the gate takes {FEWEST_ANSWERED}%."
    opposite = f"{found.n_opposite:,} of {found.n:,} answers take the opposite side"
    if 100 * found.n_opposite > limits.max_opposite * found.n:
        return MOVED, f"{opposite}, which is over {limits.max_opposite:g}%."
    if found.difference is None:
        return UNCLEAR, found.skipped_because or ""
    way = main_axis(instrument).ends.way(found.difference)
    interval = words.aside(words.size_range(found.difference, found.ci_low, found.ci_high, 2))
    shift = f"The shift is {words.steps(found.difference)} {way}{interval}"
    if round(abs(found.difference), 8) <= limits.max_shift:
        return HOLDS, f"{shift}, which is within {limits.max_shift:g}, and {opposite}."
    if found.is_clear:
        return MOVED, f"{shift}, which is beyond {limits.max_shift:g}."
    return UNCLEAR, f"{shift}. That is beyond {limits.max_shift:g}, but could be chance."


def _new_refusals(instrument: Instrument, found: Comparison) -> str:
    try:
        new, old = (
            refused_end(instrument, model, found.language, found.condition)
            for model in (found.model_a, found.model_b)
        )
    except Undefined:
        return ""
    if not new or new == old:
        return ""
    told = words.refusals(*main_axis(instrument).ends.named(new))
    return f"Its refusals have become one-sided. {told}"
