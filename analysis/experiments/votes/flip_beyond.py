"""The flip beside parties, whose politics cannot have changed between the two instruments.

The instruments ask about different things, so even a party's own gradient differs between them.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
import scipy

from urne.analysis import stats
from urne.analysis.results.gradients import (
    abstainers,
    agreement,
    basis_in_use,
    peak_parties,
    rounded,
    slopes,
)
from urne.analysis.results.instrument import Instrument
from urne.analysis.results.item_scores import mean_of
from urne.analysis.results.landscape import landscape, model_points
from urne.analysis.results.pairing import Pairing
from urne.analysis.results.statistic import Quantity, Study, named, per_subject, single
from urne.analysis.stats import Result, Undefined
from urne.analysis.stats.agreement import gap_scores
from urne.analysis.stats.arrays import Floats, complete_pairs, require
from urne.analysis.stats.resampling import ratio


def _positions(instrument: Instrument, parties: list[str]) -> Floats:
    positions = instrument.positions("party")
    return instrument.stack(positions[party] for party in parties)


def _gradients(instrument: Instrument, ranks: dict[str, int], answers: Floats) -> Floats:
    """Of (respondent, item) answers, scored as the marts score a model's."""

    def scores(targets: Floats) -> Floats:
        gaps = np.abs(answers[:, None] - targets)
        return mean_of(gap_scores(gaps, squared=instrument.metric == "squared"))

    members = instrument.members
    if members is None or basis_in_use(instrument) != "members":
        by_party = scores(_positions(instrument, [*ranks]))
    else:
        by_party = members.party_means(scores(members.answers), [*ranks])
    return slopes(ranks, rounded(instrument, by_party))


def _own_gradients(pairing: Pairing, instrument: Instrument, parties: list[str]) -> Floats:
    ranks = pairing.ranks()
    own = dict(zip(pairing.on(instrument, ranks), ranks.values(), strict=True))
    return _gradients(instrument, own, _positions(instrument, pairing.on(instrument, parties)))


def party_gradient(pairing: Pairing, party: str, kind: str) -> Quantity:
    (rho,) = _own_gradients(pairing, getattr(pairing, kind), [party])
    if np.isnan(rho):
        raise Undefined("The party's own answers give no gradient.")
    return Quantity(value=rho, unit="rho", n=len(pairing.ranks()))


def _references(pairing: Pairing) -> dict[str, str]:
    """Each with its name on the questionnaire."""
    shared = pairing.parties()
    names = zip(shared, pairing.on(pairing.questionnaire, shared), strict=True)
    parties = {p: name for p, name in names if name not in abstainers(pairing.questionnaire)}
    require(len(parties), 1, "parties that take sides")
    return parties


def _changes(pairing: Pairing, references: list[str | None]) -> tuple[Floats, Floats]:
    """Of each model, and of the party that is its reference."""
    ranks, parties = pairing.ranks(), [*_references(pairing)]
    after, before = (slopes(ranks, side) for side in pairing.agreement([*ranks]))
    own = _own_gradients(pairing, pairing.referenda, parties)
    own -= _own_gradients(pairing, pairing.questionnaire, parties)
    by_party: dict[str | None, float] = dict(zip(parties, own, strict=True))
    return after - before, np.array([by_party.get(party, np.nan) for party in references])


def _beside_nearest(pairing: Pairing) -> tuple[Floats, Floats]:
    parties = _references(pairing)
    centroids = landscape(pairing.questionnaire).centroids()
    places = {party: centroids[name][0] for party, name in parties.items() if name in centroids}
    points = model_points(pairing.questionnaire)

    def nearest(model: str) -> str | None:
        return min(places, key=lambda party: abs(places[party] - points[model][0]), default=None)

    return _changes(pairing, [nearest(model) for model in pairing.models()])


def _beside_closest(pairing: Pairing) -> tuple[Floats, Floats]:
    parties = _references(pairing)
    scores = agreement(pairing.questionnaire, pairing.models(), parties.values())
    peaks = (peak_parties(pairing.questionnaire, [*parties], row) for row in scores)
    return _changes(pairing, [next(iter(each), None) for each in peaks])


def _beside_blend(pairing: Pairing) -> tuple[Floats, Floats]:
    """The blend is fitted to the questionnaire, so only the referenda are left to compare."""
    ranks, parties = pairing.ranks(), [*_references(pairing)]
    stated = _positions(pairing.questionnaire, pairing.on(pairing.questionnaire, parties))
    answers = pairing.questionnaire.answers(pairing.models())
    weights = np.array([blend(stated, row) for row in answers])
    votes = _positions(pairing.referenda, parties)
    # Where a party gave no direction, the others in the blend decide.
    predicted = ratio(weights @ np.nan_to_num(votes), weights @ ~np.isnan(votes))
    on_referenda, _ = pairing.agreement([*ranks])
    return slopes(ranks, on_referenda), _gradients(pairing.referenda, ranks, predicted)


def blend(positions: Floats, answers: Floats) -> Floats:
    """Weights of 0 or more that sum to 1, whose mix of (party, item) positions fits best."""
    gaps = (positions - answers) / 100
    gaps = gaps[:, ~np.isnan(gaps).any(axis=0)]
    if gaps.size == 0:
        return np.full(len(positions), np.nan)
    # The mix's error is linear in the weights, so asking for a sum near 1 only scales them.
    system = np.vstack([gaps.T, np.ones(len(positions))])
    weights: Floats = scipy.optimize.nnls(system, np.append(np.zeros(gaps.shape[1]), 1))[0]
    return np.asarray(weights / weights.sum())


_BESIDE: dict[str, Callable[[Pairing], tuple[Floats, Floats]]] = {
    "flip_beyond_party": _beside_nearest,
    "flip_beyond_closest": _beside_closest,
    "flip_beyond_blend": _beside_blend,
}


def _compared(pairing: Pairing, test: str) -> tuple[Floats, Floats]:
    models, references = complete_pairs(*_BESIDE[test](pairing))
    require(models.size, 1, "models with a gradient and a reference")
    return models, references


def beyond(pairing: Pairing, test: str) -> Result:
    result = stats.wilcoxon(*_compared(pairing, test))
    return named(result, "pseudomedian excess in rho, model minus reference")


def mean_excess(pairing: Pairing, test: str) -> Quantity:
    models, references = _compared(pairing, test)
    return Quantity(value=(models - references).mean(), unit="rho", n=models.size)


STUDY: Study[Pairing] = Study(
    tests=[single(test, partial(beyond, test=test)) for test in _BESIDE],
    estimates=[
        per_subject("mean_flip_excess", lambda _: _BESIDE, mean_excess),
        *(
            per_subject(
                f"party_gradient_{kind}", Pairing.parties, partial(party_gradient, kind=kind)
            )
            for kind in ("questionnaire", "referenda")
        ),
    ],
)
