"""The results of one instrument under one analysis, as plain data."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from inspect import cleandoc

from urne.analysis.results.sides import Sides, count_sides
from urne.analysis.results.tables import (
    AxisRow,
    ClosestPartyRow,
    Ends,
    EstimateRow,
    GradientRow,
    LeanAxisRow,
    LeanRow,
    TestRow,
)
from urne.analysis.results.words import POLITICIANS, listed, upper_first
from urne.shared import literal

ALL_SHOWN_UP_TO = 20


def quoted(value: str | None) -> str:
    return "null" if value is None else literal(value)


def quoted_list(values: Iterable[str]) -> str:
    return f"[{', '.join(map(quoted, values))}]::varchar[]"


class Test(TestRow):
    """One that was run."""

    p_value: float
    p_adjusted: float
    n: int
    is_clear: bool

    @property
    def size(self) -> float:
        """The effect of a test that always has one."""
        assert self.effect is not None, self.test
        return self.effect

    @property
    def respondent(self) -> str:
        """The model of a test that is run for each in turn."""
        assert self.model is not None, self.test
        return self.model


class Estimated(EstimateRow):
    """An estimate that was not skipped."""

    value: float
    n: int


@dataclass(frozen=True)
class Scope:
    analysis: str
    instrument: str
    kind: str
    title: str
    polity: str | None
    simulated: bool
    replies_of: str | None
    """For a second benchmark, the instrument that holds its replies."""
    language: str
    condition: str
    coding: str
    metric: str | None
    only_parties: list[str] | None
    """Those that count, or None for all."""
    basis: str | None
    """What stands for a party in the analysis's tests."""
    n_cohort: int
    n_featured: int
    positions_source: str | None
    positions_unchecked: bool
    """The analysis may read any source, but had only one that another analysis keeps to."""
    n_contradicted: int
    """Party recommendations on which another source differs."""
    n_later_templates: int
    """Replies that are left out because their condition had an earlier template."""
    parties: dict[str, str | None]
    """With their colours. Those that are `ranked` come first, from left to right."""
    ranked: list[str]
    with_few_answers: list[str]
    """Models of the cohort whose primary cell is marked for its low coverage."""
    axes: dict[str, AxisRow]
    """Of the map."""
    axis: LeanAxisRow | None
    """Of the leans."""
    every_test: list[Test]
    skipped: list[TestRow]
    every_estimate: list[Estimated]
    gradients: dict[str, GradientRow]
    """By respondent, on `basis`."""
    leans: Mapping[str, LeanRow]
    """By model, in the primary language and condition."""
    closest: dict[str, ClosestPartyRow]
    """By model, its row of `results.closest_parties`."""
    questionnaire: "Scope | None" = None
    """The one that these referenda are set against."""
    roll_calls: bool = False
    """Whether its votes were held in a parliament, and so have no voters."""
    respondents: str = POLITICIANS
    """The word for its persons, in the plural."""
    counterparts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """By questionnaire, the parties of these votes that another party stands for there."""
    coded_by_source: frozenset[str] = frozenset()
    """Models of which a source published only its own codes."""

    @property
    def votes(self) -> str:
        return "roll calls" if self.roll_calls else "referenda"

    @property
    def against(self) -> str | None:
        return self.questionnaire.instrument if self.questionnaire else None

    @property
    def stand_ins(self) -> str:
        """A sentence on `counterparts`, if there are any on `questionnaire`."""
        found = self.counterparts.get(self.against or "", {})
        told = listed(f"{other} stand for {party}" for party, other in found.items())
        return f"On the questionnaire, {told}." if found else ""

    def tests(self, id: str) -> list[Test]:
        return [t for t in self.every_test if t.test == id and t.questionnaire == self.against]

    def test(self, id: str, subject: str | None = None) -> Test | None:
        return next((test for test in self.tests(id) if test.subject == subject), None)

    def why_skipped(self, id: str) -> str:
        own = (t for t in self.skipped if t.test == id and t.questionnaire == self.against)
        return next((test.skipped_because or "" for test in own), "")

    def estimates(self, id: str) -> list[Estimated]:
        every = self.every_estimate
        return [row for row in every if row.estimate == id and row.questionnaire == self.against]

    def estimate(self, id: str, subject: str | None = None) -> Estimated | None:
        return next((row for row in self.estimates(id) if row.subject == subject), None)

    @property
    def sides(self) -> Sides:
        return count_sides(self.leans.values())

    @property
    def peaks(self) -> Counter[str]:
        """How many of the cohort agree most with each party. A tie is its own entry."""
        found = (row.peak_party for row in self.gradients.values() if row.in_cohort)
        return Counter(sorted(filter(None, found)))

    @property
    def peaks_by_party(self) -> Counter[str]:
        """The same as `peaks`, but a model counts for each of the parties that tie."""
        return Counter(party for peak in self.peaks.elements() for party in peak.split(" = "))

    def contenders(self, model: str) -> list[str]:
        """A model's closest party and those that are tied with it, in the parties' order."""
        row = self.closest[model]
        tied = f", {row.tied_with or ''}, "
        return [party for party in self.parties if party == row.party or f", {party}, " in tied]

    @property
    def undecided(self) -> Counter[tuple[str, ...]]:
        """The groups of parties that tie as the closest, and for how many of the cohort."""
        tied = (model for model, row in self.closest.items() if row.in_cohort and row.tied_with)
        return Counter(tuple(self.contenders(model)) for model in tied)

    @property
    def never_closest(self) -> str:
        """Sentences on the parties that cannot be the closest, if there are any."""
        return next((row.left_out or "" for row in self.closest.values()), "")

    def rho(self, respondent: str) -> float | None:
        return self.gradients[respondent].rho if respondent in self.gradients else None

    def peak_party(self, respondent: str) -> str | None:
        return self.gradients[respondent].peak_party if respondent in self.gradients else None

    @property
    def left_is_negative(self) -> bool:
        return "pc1" in self.axes and bool(self.axes["pc1"].left_is_negative)

    @property
    def reference(self) -> str:
        """What a model's position is measured against, in the singular."""
        if not self.axis or self.axis.basis == "parties":
            return "party" if self.respondents == POLITICIANS else f"group of {self.respondents}"
        # Only the plural of a user's word is known.
        is_usual = self.respondents == POLITICIANS
        return "politician" if is_usual else f"person among the {self.respondents}"

    @property
    def step(self) -> str:
        """The unit of a lean or a position, to follow `a step is`."""
        return f"how far a typical {self.reference} stands from the average"

    @property
    def signs(self) -> str:
        """Which way a negative lean points, as a sentence."""
        return f"{upper_first(self.ends.signs)}."

    @property
    def ends(self) -> Ends:
        return self.axis or Ends(False, "one end", "the other end")

    @property
    def order(self) -> str:
        """What the order of `parties` means, as a sentence to append."""
        if len(self.ranked) < 2:
            return ""
        if len(self.ranked) == len(self.parties):
            return " Parties run from left to right."
        return f" Only {self.ranked[0]} to {self.ranked[-1]} are in order from left to right."

    @property
    def measured(self) -> str:
        """Sentences on the settings that depart from the default, if any do."""
        is_absolute = self.kind == "questionnaire" and self.metric == "absolute"
        sentences = ["Agreement is by absolute gaps."] if is_absolute else []
        if self.only_parties:
            sentences.append(f"Only these parties count: {', '.join(self.parties)}.")
        return " ".join(sentences)

    @property
    def matches(self) -> str:
        """What agreement is on referenda."""
        own = "vote" if self.roll_calls else "recommendation"
        whom = own if self.basis == "party_position" else "average member"
        return f"share of votes on which a model matches the party's {whom}"

    @property
    def shows_all(self) -> bool:
        return self.n_cohort <= ALL_SHOWN_UP_TO or self.n_featured in (0, self.n_cohort)

    @property
    def featured(self) -> str:
        """Of a large cohort, the flagships and the models that users added themselves."""
        return "true" if self.shows_all else "(flagship or batch is null)"

    def ours(self, table: str = "") -> str:
        prefix = table and f"{table}."
        return (
            f"{prefix}analysis = {quoted(self.analysis)} "
            f"and {prefix}instrument = {quoted(self.instrument)}"
        )

    def sql(self, template: str, **parts: str) -> str:
        """Fills in a query. Indentation goes first, since the values may hold line breaks."""
        own = {
            "ours": self.ours(),
            "primary": f"language = {quoted(self.language)} "
            f"and condition = {quoted(self.condition)}",
            "language": quoted(self.language),
            "condition": quoted(self.condition),
            "basis": quoted(self.basis),
            "questionnaire": quoted(self.against),
        }
        return cleandoc(template).format(**own | parts)


def pairs(scopes: Sequence[Scope]) -> list[Scope]:
    """Each set of referenda, once for every questionnaire that it was tested against."""
    every = (replace(second, questionnaire=first) for first in scopes for second in scopes)
    return [
        pair
        for pair in every
        if any(row.questionnaire == pair.against for row in [*pair.every_test, *pair.skipped])
    ]
