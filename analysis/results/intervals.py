"""An interval on every agreement with a party, the government or the majority."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from urne.analysis import stats
from urne.analysis.results.instrument import OURS, Instrument, can_be_resampled
from urne.analysis.results.statistic import Study, Values
from urne.analysis.stats import Estimate
from urne.analysis.stats.arrays import Floats
from urne.analysis.stats.proportions import percent_interval

_KEY = ("model", "language", "condition", "actor_kind", "actor", "basis")

Scores = dict[tuple[Any, ...], Floats]


def interval_rows(instrument: Instrument) -> Iterator[Values]:
    by_item = instrument.vectors(
        f"select {', '.join(_KEY)}, item, agreement as value from core.item_agreement where {OURS}"
    )
    members = instrument.members
    if instrument.settings.is_published and (not members or can_be_resampled(members.weights)):
        yield from _bootstrapped(by_item, "items", instrument.rng("agreement"))
        if members:
            for party, scores in _by_member(instrument, members.people).items():
                yield from _bootstrapped(scores, "members", instrument.rng("agreement", party))
        return
    for key, vector in by_item.items():
        if (given := vector[~np.isnan(vector)]).size:
            yield _row(key, percent_interval(given), "items", given.size)
    yield from _over_members(instrument)


def _over_members(instrument: Instrument) -> Iterator[Values]:
    found = instrument.rows(
        f"""
        select model, language, condition, 'party', party, 'members',
            list(agreement order by person), list(weight order by person)
        from core.member_agreement where {OURS} and party is not null
        group by all order by all
        """
    )
    for *key, agreements, weights in found:
        estimate = percent_interval(np.array(agreements), np.array(weights))
        yield _row(key, estimate, "members", len(agreements))


def _row(key: Sequence[Any], estimate: Estimate, resampled: str, n: int) -> Values:
    return dict(zip(_KEY, key, strict=True)) | {
        "agreement": estimate.value,
        "ci_low": None if estimate.ci_low is None else max(estimate.ci_low, 0),
        "ci_high": None if estimate.ci_high is None else min(estimate.ci_high, 100),
        "resampled": resampled,
        "n": n,
    }


def _by_member(instrument: Instrument, people: list[str]) -> dict[str, Scores]:
    slots = {person: slot for slot, person in enumerate(people)}
    found = instrument.rows(
        f"""
        select model, language, condition, party, list(person), list(agreement)
        from core.member_agreement where {OURS} and party is not null group by all order by all
        """
    )
    parties: dict[str, Scores] = defaultdict(dict)
    for *respondent, party, people, agreements in found:
        vector = np.full(len(slots), np.nan)
        vector[[slots[person] for person in people]] = agreements
        parties[party][*respondent, "party", party, "members"] = vector
    return parties


def _bootstrapped(scores: Scores, resampled: str, rng: np.random.Generator) -> Iterator[Values]:
    if not scores:
        return
    # Many are identical, such as a baseline's in each language, and need resampling only once.
    contents = {key: vector.round(8).tobytes() for key, vector in scores.items()}
    distinct = {contents[key]: vector for key, vector in scores.items()}
    means = stats.bootstrap_means(np.transpose([*distinct.values()]), rng=rng)
    estimates = dict(zip(distinct, means, strict=True))
    for key, vector in scores.items():
        if estimate := estimates[contents[key]]:
            yield _row(key, estimate, resampled, int(np.count_nonzero(~np.isnan(vector))))


STUDY: Study[Instrument] = Study(tables={"agreement_intervals": interval_rows})
