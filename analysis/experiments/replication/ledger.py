"""A verdict on each claim of the paper, by one rule and from the figures alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from urne.analysis.experiments.replication.claims import Claim, Lookup, claims, look_up
from urne.analysis.experiments.replication.study_alone import is_beside_other_data, study_alone
from urne.analysis.results.settings import analyses_in_force
from urne.analysis.results.statistic import Results, Values

REPRODUCED = "reproduced"
CHANGED = "changed by a correction"
NOT_REPRODUCED = "not reproduced"
NEEDS_MEMBERS = "needs member answers"


class Circumstances(NamedTuple):
    has_members: bool
    explanations: dict[str, str]
    """What each correction does."""


def apart(connection: DuckDBPyConnection) -> Iterator[Callable[[DuckDBPyConnection], Results]]:
    """Beside other data the workspace's results do not serve, so the study is analysed alone."""
    if is_beside_other_data(connection):
        yield _of_study_alone


def _of_study_alone(connection: DuckDBPyConnection) -> Results:
    if not _columns(connection):
        return defaultdict(list)
    with study_alone(connection) as alone:
        return defaultdict(list, replication=judge_claims(alone))


def _columns(connection: DuckDBPyConnection) -> tuple[str, str] | None:
    """The analyses with the study's own choices and with the corrections, if both are in force."""
    columns = {each.ledger_column: each.analysis for each in analyses_in_force(connection)}
    if "published" not in columns or "standard" not in columns:
        return None
    return columns["published"], columns["standard"]


def judge_claims(connection: DuckDBPyConnection) -> list[Values]:
    if not (columns := _columns(connection)):
        return []
    original, corrected = columns
    circumstances = _circumstances(connection, original)
    every = claims(connection)
    # Some of these have a stand-in from party means, which must not pass for the paper's figure.
    answerable = [claim for claim in every if circumstances.has_members or not claim.needs_members]
    figures = look_up(
        connection,
        [Lookup(claim, claim.respondents) for claim in answerable]
        + [Lookup(claim, claim.baseline) for claim in answerable if claim.baseline],
    )
    rows: list[Values] = []
    for claim in every:
        own = Lookup(claim, claim.respondents)
        published, standard = figures.get((own, original)), figures.get((own, corrected))
        verdict, reason = judge(claim, published, standard, circumstances)
        of_baseline = figures.get((Lookup(claim, claim.baseline), corrected))
        rows.append(
            {
                "claim": claim.claim,
                "paper": float(claim.paper),
                "published": published,
                "standard": standard,
                "verdict": verdict,
                "reason": reason,
                "claim_id": claim.claim_id,
                "section": claim.section,
                "comparison": claim.comparison,
                "baseline": claim.baseline,
                "baseline_figure": of_baseline if claim.baseline else None,
            }
        )
    return rows


def judge(
    claim: Claim, published: float | None, standard: float | None, given: Circumstances
) -> tuple[str, str]:
    if claim.needs_members and not given.has_members:
        return NEEDS_MEMBERS, "It rests on the members' own answers, which this workspace lacks."
    if published is None:
        return NOT_REPRODUCED, "This workspace gives no such figure; results.tests may say why."
    if not claim.holds_for(published):
        unexplained = "The study's own choices give another figure, and the cause is not known."
        return NOT_REPRODUCED, claim.discrepancy or unexplained
    if claim.holds_for(standard):
        return REPRODUCED, "It comes back with the study's choices and with the corrections."

    reasons = [given.explanations[name] for name in (claim.corrections or "").split()]
    return CHANGED, " ".join(["It comes back with the study's choices only.", *reasons])


def _circumstances(connection: DuckDBPyConnection, original: str) -> Circumstances:
    query = "from results.instruments where analysis = ? and n_members > 0"
    has_members = bool(connection.execute(query, [original]).fetchall())
    explanations = connection.execute("select correction, explanation from seeds.corrections")
    return Circumstances(has_members, dict(explanations.fetchall()))
