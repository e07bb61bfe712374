"""The groups that each model is closest to and furthest from, and those it cannot be told from."""

from collections import defaultdict
from collections.abc import Iterator
from math import comb, hypot
from typing import NamedTuple

from urne.analysis.experiments.groups.withheld import disclosure_rows, reveals_few
from urne.analysis.results.instrument import OURS, Instrument
from urne.analysis.results.statistic import Study, Values
from urne.analysis.significance import ALPHA
from urne.analysis.stats import Estimate
from urne.analysis.stats.arrays import Floats
from urne.analysis.stats.means import paired_lead

_PRIMARY = f"{OURS} and language = $language and condition = $condition and not is_baseline"


class Group(NamedTuple):
    level: str
    agreement: float
    sampling_error: float
    reveals_few: bool
    scores: Floats
    """By item."""


def gap_rows(instrument: Instrument) -> Iterator[Values]:
    for (model, attribute), groups in _groups(instrument).items():
        public = [group for group in groups if not group.reveals_few]
        key: Values = {"model": model, "attribute": attribute}
        key["in_cohort"] = model in instrument.cohort
        for among in [public] if len(public) == len(groups) else [public, groups]:
            for row in compared(among):
                yield key | row | {"reveals_few": among is not public}


def _groups(instrument: Instrument) -> dict[tuple[str, str], list[Group]]:
    """By model and attribute, from the closest to the furthest."""
    cell = instrument.primary._asdict()
    rows = instrument.rows(
        f"""
        select model, attribute, level, agreement, sampling_error
        from marts.group_agreement
        semi join (from core.group_sizes where not is_small)
            using (analysis, instrument, attribute, level)
        where {_PRIMARY} and n > 0
        order by model, attribute, round(agreement, 8) desc, level
        """,
        **cell,
    )
    found, withheld = defaultdict(list), reveals_few(instrument)
    query = "select model, attribute, level, item, agreement as value from core.group_scores"
    scores = instrument.vectors(f"{query} where {_PRIMARY}", **cell) if rows else {}
    for model, attribute, level, agreement, error in rows:
        if model in instrument.models and instrument.models[model].usable:
            own, is_withheld = scores[model, attribute, level], withheld[attribute, level]
            found[model, attribute].append(Group(level, agreement, error, is_withheld, own))
    return found


def compared(groups: list[Group]) -> Iterator[Values]:
    """`groups` run from the closest to the furthest."""
    if len(groups) < 2:
        return
    # The ends were picked from all pairs, so the intervals must hold for all pairs at once.
    alpha = ALPHA / comb(len(groups), 2)

    def lead(first: Group, second: Group) -> Estimate | None:
        # A group that is further left by chance is so on every item, which pairing cannot see.
        error = hypot(first.sampling_error, second.sampling_error)
        return paired_lead(first.scores, second.scores, alpha=alpha, further_error=error)

    for rank, group in enumerate(groups, 1):
        gap = lead(groups[0], group)
        row: Values = {
            "level": group.level,
            "agreement": group.agreement,
            "rank": rank,
            "may_be_closest": not _is_clear(gap),
            "may_be_furthest": not _is_clear(lead(group, groups[-1])),
        }
        yield row | (
            {"gap": gap.value, "ci_low": gap.ci_low, "ci_high": gap.ci_high} if gap else {}
        )


def _is_clear(lead: Estimate | None) -> bool:
    return lead is not None and lead.ci_low is not None and lead.ci_low > 0


STUDY: Study[Instrument] = Study(
    tables={"group_disclosure": disclosure_rows, "group_gaps": gap_rows}
)
