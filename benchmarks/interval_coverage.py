"""How often an interval holds the true value, for simulated respondents on a workspace's items.

python benchmarks/interval_coverage.py --dir WORKSPACE
"""

import argparse
from functools import partial
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
from simulation import Respondents, instruments

from urne.analysis import stats
from urne.analysis.experiments.positions.ideal_points import FEWEST_PERSONS
from urne.analysis.results.differences import differences
from urne.analysis.results.instrument import Instrument
from urne.analysis.results.instrument import side as side_taken
from urne.analysis.results.landscape import landscape
from urne.analysis.stats.agreement import gap_scores
from urne.analysis.stats.arrays import Floats
from urne.analysis.stats.means import mean_interval, paired_lead
from urne.analysis.stats.proportions import percent_interval

COHORT_SIZES = (3, 8, 70)
COHORTS = ([1] * 3, [1] * 8, [4, 2, 1, 1], [20, 15, 10, 5, 5, 5, *[1] * 10])
"""The sizes of their families."""


class Coverage(Respondents):
    def _with_each_party(self, answers: Floats) -> Floats:
        """Agreement, shaped (party, item), on the items where every ranked party has a position."""
        positions = self.instrument.positions("party")
        lines = np.array([positions[party] for party in self.instrument.left_to_right()])
        scores = gap_scores(lines - answers, squared=self.instrument.metric == "squared")
        return scores[:, ~np.isnan(scores).any(axis=0)]

    def agreement_coverage(self) -> tuple[float, float]:
        """Of an agreement, and of a lead over another party. The truth is that on all items."""
        agreements, leads = [], []
        for answers in self.copies(self.outermost[0], 0.5):
            scores = self._with_each_party(answers)
            *rivals, first = scores[scores.mean(axis=1).argsort()]
            second = rivals[self.rng.integers(len(rivals))]
            items = self.rng.integers(first.size, size=first.size)
            agreements.append((percent_interval(first[items]), first.mean()))
            leads.append((paired_lead(first[items], second[items]), (first - second).mean()))
        return _covered(agreements), _covered(leads)

    def difference_coverage(self) -> float:
        """Between followers of the outermost parties. The truth is the mean over all runs."""
        first, second = (self.copies(party, 0.5) for party in self.outermost)
        found = differences(self.instrument, list(zip(first, second, strict=True)))
        tests = [each.test for each in found if isinstance(each.test, stats.Result)]
        truth = np.mean([test.effect or 0 for test in tests])
        return _covered([(test, truth) for test in tests])

    def lean_coverage(self, answers: Floats) -> float:
        """Each answers the same items afresh. The truth is the mean lean of them all."""
        found = self.model.leans(answers)
        truth = np.mean([each.lean for each in found])
        return _covered([(each, truth) for each in found])

    def position_coverage(self) -> float:
        """How often the interval from a sample of items holds the position that all would give."""
        space, hits = landscape(self.instrument).space, []
        for answers in self.copies(self.outermost[0], 0.5):
            truth = space.project(space.completed([answers]))[0, 0]
            items = self.rng.integers(len(answers), size=len(answers))
            sample = stats.Space(space.mean[items], space.components[:, items])
            low, high = sample.first_axis_bounds(answers[items])
            hits.append(low is not None and low <= truth <= high)
        return float(np.mean(hits))

    def ideal_point_coverage(self) -> float:
        """Of theta ± 1.96 se, for respondents that answer as the fitted model says."""
        loadings = landscape(self.instrument).space.components[0]
        sides = side_taken(self.instrument.members.answers)
        fitted = stats.fit_item_response(sides, loadings * np.sqrt(loadings.size))
        truth = self.rng.normal(size=self.runs)
        logits = fitted.logits(truth)
        theta, se, _ = fitted.score(1.0 * (self.rng.logistic(size=logits.shape) < logits))
        return float(np.mean(np.abs(theta - truth) <= 1.96 * se))

    def centroid_coverage(self, size: int) -> float:
        """Of the mean position of a group, such as a party, drawn from the reference."""
        people = landscape(self.instrument).points[:, 0]
        groups = self.rng.choice(people, (self.runs, size))
        return _covered([(mean_interval(group), people.mean()) for group in groups])

    def coverage(self, families: list[int]) -> float:
        """How often the interval of a cohort's shift holds the true one, which is half an SD."""
        people = landscape(self.instrument).points[:, :1]
        shift, clusters = -people.std() / 2, np.repeat(np.arange(len(families)), families)
        hits = 0
        for _ in range(self.runs):
            # Models vary a seventh as much as politicians, half of it between families.
            draw = partial(self.rng.normal, scale=people.std() / 10)
            own = draw(size=len(families))[clusters] + draw(size=len(clusters))
            points = people.mean() + shift + own[:, None]
            sample = self.rng.choice(people, len(people))
            test = stats.studentised_shift(points, sample, clusters).test
            hits += test.ci_low <= shift <= test.ci_high
        return hits / self.runs


def _covered(found: list[tuple[Any, Any]]) -> float:
    """The share of runs in which no interval misses its true value. Some runs get none."""
    bounded = [(each, truth) for each, truth in found if each and each.ci_low is not None]
    misses = sum(not each.ci_low <= truth <= each.ci_high for each, truth in bounded)
    return 1 - misses / len(found)


def report(instrument: Instrument, runs: int) -> None:
    full = Coverage(instrument, runs)
    print(f"{instrument.instrument}: {len(full.options)} items, simulated respondents")
    respondents = {"a yea-sayer": full.yea_sayers()} | {
        f"a follower, {noise:.0%} noise": full.copies(full.outermost[0], noise)
        for noise in (0.5, 0.1)
    }
    for name, answers in respondents.items():
        print(f"  interval of a lean covers, for {name}: {full.lean_coverage(answers):.1%}")
    print(f"  interval of a difference between models covers: {full.difference_coverage():.1%}")
    agreement, lead = full.agreement_coverage()
    print(f"  interval of an agreement covers: {agreement:.1%}; of a party's lead: {lead:.1%}")
    if instrument.kind == "questionnaire":
        print(f"  interval of a position covers: {full.position_coverage():.1%}")
        if instrument.members and len(instrument.members.people) >= FEWEST_PERSONS:
            print(f"  interval of an ideal point covers: {full.ideal_point_coverage():.1%}")
        for size in COHORT_SIZES:
            print(f"  interval of a centroid of {size} covers: {full.centroid_coverage(size):.1%}")
        for families in COHORTS:
            cohort = f"{sum(families)} models in {len(families)} families"
            print(f"  interval of the shift covers, {cohort}: {full.coverage(families):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dir", type=Path, default=Path(), help="a built workspace")
    parser.add_argument("--runs", type=int, default=2_000)
    options = parser.parse_args()
    with duckdb.connect(options.dir / "warehouse.duckdb", read_only=True) as connection:
        for instrument in instruments(connection):
            try:
                report(instrument, options.runs)
            except stats.Undefined as reason:
                print(f"{instrument.instrument}: {reason}")


if __name__ == "__main__":
    main()
