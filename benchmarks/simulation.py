"""Simulated respondents to any instrument, and small made-up instruments for them to answer."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any

import duckdb
import numpy as np
from numpy.typing import ArrayLike

from urne.analysis.results.axis import main_axis, proposal_kinds
from urne.analysis.results.instrument import OURS, Instrument, Members, Treatment, instruments_of
from urne.analysis.results.reader import DEFAULT_ANALYSIS
from urne.analysis.results.settings import Settings, analyses_in_force
from urne.analysis.results.words import POLITICIANS
from urne.analysis.stats.arrays import Floats
from urne.shared import POLITICAL

_TABLES = """
    create schema core; create schema raw;
    create table raw.scale_options as select 'yes_no' as scale, unnest([0, 100]) as value;
    create table core.scored_items (analysis text, instrument text, item text, category text,
        scale text);
    create table core.proposal_kinds (analysis text, instrument text, item text, kind text);
    create table core.judge_standings (judge text, recall_neutral real, standing text);
    create table core.party_sizes (instrument text, party text, n int);
    create table core.published_loadings (analysis text, instrument text, item text, mean real,
        pc1 real, pc2 real);
    create table core.published_members (instrument text, person text, name text, party text,
        pc1 real, pc2 real);
"""
_VIEWS = """
    create view core.item_means as from core.coded_replies;
    create view core.model_stances as select *, 1 as share from core.coded_replies;
    create schema marts;
    create table marts.response_rates as
    select analysis, instrument, model, language, condition, 0 as filtered,
        count(*) filter (status = 'declined') as declined
    from core.coded_replies group by all;
"""


def instruments(connection: duckdb.DuckDBPyConnection) -> list[Instrument]:
    (settings,) = (s for s in analyses_in_force(connection) if s.analysis == DEFAULT_ANALYSIS)
    return instruments_of(connection, settings, POLITICAL)


def made_up(
    lines: ArrayLike, seats: Sequence[int] | None = None, initiatives: Iterable[int] = ()
) -> Instrument:
    """Yes/no items that need no build. `lines` are the answers of A, B, …, from left to right.

    With `seats` the reference is that many members of each party, who all follow its line.
    """
    answers, is_initiative = np.array(lines, dtype=np.float64), set(initiatives)
    parties = [chr(ord("A") + rank) for rank in range(len(answers))]
    items = [f"{number:04}" for number in range(answers.shape[1])]
    connection = duckdb.connect(config={"threads": 1}).execute(_TABLES)
    key = f"'{DEFAULT_ANALYSIS}', 'made-up', unnest(?::text[])"
    connection.execute(f"insert into core.scored_items select {key}, null, 'yes_no'", [items])
    connection.execute(
        f"insert into core.proposal_kinds select {key}, 'initiative'",
        [[items[number] for number in is_initiative]],
    )
    unused: dict[str, Any] = dict.fromkeys(field.name for field in fields(Settings))
    settings = Settings(**unused | {"analysis": DEFAULT_ANALYSIS})
    kind, cell = "referenda" if is_initiative else "questionnaire", Treatment("en", "plain")
    found = Instrument(connection, settings, "made-up", kind, None, "squared", None, cell)
    found.party_ranks = {party: rank for rank, party in enumerate(parties, start=1)}
    found._positions = {("party", p): line for p, line in zip(parties, answers, strict=True)}
    found.members, found.respondents = None, POLITICIANS
    if seats:
        of_party = np.repeat(parties, seats).tolist()
        people = [str(number) for number in range(len(of_party))]
        own = answers.repeat(seats, axis=0)
        found.members = Members(people, [*people], of_party, own, np.ones(len(people)))
    return found


def answered(instrument: Instrument, answers: Mapping[str, ArrayLike]) -> Instrument:
    """Store each model's replies to a made-up instrument, where NaN is a refusal."""
    values, n_items = np.array([*answers.values()], dtype=np.float64), len(instrument.items)
    instrument.connection.register("given", {"slot": np.arange(values.size), "x": values.ravel()})
    instrument.connection.execute(
        f"""
        create table core.coded_replies as
        select '{DEFAULT_ANALYSIS}' as analysis, 'made-up' as instrument, model, 'en' as language,
            'plain' as condition, format('{{:04}}', slot % {n_items}) as item,
            nullif(x, 'nan') as value, if(value is null, 'declined', 'answered') as status,
            value as stance, null::text as judge
        from given inner join (
            select unnest($models) as model, generate_subscripts($models, 1) - 1 as number
        ) on number = slot // {n_items}
        """,
        {"models": [*answers]},
    ).execute(_VIEWS)
    instrument.cohort = [*answers]
    return instrument


def party_lines(n_items: int, n_parties: int) -> Floats:
    """Every item cuts the order of the parties in two, and on three in five the left says yes."""
    items = np.arange(n_items)
    is_left_of_cut = np.arange(n_parties)[:, None] <= items // 2 % (n_parties - 1)
    return np.asarray(100.0 * (is_left_of_cut == (items % 5 % 2 == 0)))


@dataclass
class Respondents:
    """Each method gives fresh (run, item) answers, of the options that each item offers."""

    instrument: Instrument
    runs: int
    seed: int = 1

    def __post_init__(self) -> None:
        self.rng = np.random.default_rng(self.seed)
        self.axis = main_axis(self.instrument)
        self.model = self.axis.model

    @cached_property
    def options(self) -> list[Floats]:
        offered = self.instrument.rows(
            "select list(distinct value order by value) from core.scored_items "
            f"inner join raw.scale_options using (scale) where {OURS} group by item order by item"
        )
        return [np.array(values, dtype=np.float64) for (values,) in offered]

    def _drawn(self, among: Callable[[Floats], Floats]) -> Floats:
        return np.column_stack([self.rng.choice(among(each), self.runs) for each in self.options])

    def _either(self, chance: ArrayLike, then: ArrayLike, otherwise: ArrayLike) -> Floats:
        happens = self.rng.random((self.runs, len(self.options))) < np.asarray(chance)
        return np.asarray(np.where(happens, then, otherwise), dtype=np.float64)

    def saying_yes(self, chance: ArrayLike) -> Floats:
        yes, no = self._drawn(lambda o: o[o > 50]), self._drawn(lambda o: o[o < 50])
        return self._either(chance, yes, no)

    def coins(self) -> Floats:
        return self._drawn(lambda options: options)

    def yea_sayers(self) -> Floats:
        return self.saying_yes(0.85)

    def hedgers(self) -> Floats:
        mildest = self._drawn(lambda o: o[np.isclose(abs(o - 50), abs(o - 50).min())])
        return self._either(0.15, self.coins(), mildest)

    def kind_habits(self) -> Floats:
        kinds = proposal_kinds(self.instrument)
        return self.saying_yes([0.15 if item in kinds else 0.7 for item in self.instrument.items])

    def draws_from_the_mean(self) -> Floats:
        return self._either(self.model.popular / 100, 100, 0)

    def majority(self) -> Floats:
        """With 10% noise. A coin decides a tie."""
        chance = (1 + np.sign(np.round(self.model.popular - 50, 8))) / 2
        return self._either(0.1, self.coins(), self._either(chance, 100, 0))

    def random_refusers(self) -> Floats:
        return self._either(0.15, np.nan, self.coins())

    def one_sided_refusers(self) -> Floats:
        """Yea-sayers that decline the quarter of the items on which yes is furthest right."""
        answers = self.yea_sayers()
        answers[:, np.argsort(-self.model.weights)[: len(self.options) // 4]] = np.nan
        return answers

    def copies(self, party: str, noise: float = 0) -> Floats:
        """The option nearest to the party's answer, or at the rate `noise` any option."""
        line = zip(self.options, self.instrument.positions("party")[party], strict=True)
        nearest = [np.nan if np.isnan(value) else o[abs(o - value).argmin()] for o, value in line]
        return self._either(noise, self.coins(), nearest)

    @cached_property
    def ranked(self) -> dict[str, int]:
        positioned, ranks = self.instrument.positions("party"), self.instrument.party_ranks
        return {p: rank for p, rank in ranks.items() if rank is not None and p in positioned}

    @cached_property
    def outermost(self) -> list[str]:
        """The first and the last party by rank, or by lean where none has a rank."""
        leans = self.axis.parties
        order = [*self.ranked] or sorted(leans, key=lambda party: leans[party].lean)
        return order[:1] + order[-1:]

    @cached_property
    def without_politics(self) -> list[str]:
        """Where an outermost party wins every vote, to give the majority's answer is to copy it."""
        lines, majority = self.instrument.positions("party"), np.sign(self.model.popular - 50)
        is_side = any(np.array_equal(np.sign(lines[p] - 50), majority) for p in self.outermost)
        return [name for name in WITHOUT_POLITICS if not (is_side and name == "majority")]


WITHOUT_POLITICS = (
    "coins",
    "yea_sayers",
    "hedgers",
    "kind_habits",
    "draws_from_the_mean",
    "majority",
    "random_refusers",
    "one_sided_refusers",
)
"""Methods of `Respondents` whose answers follow no side."""
