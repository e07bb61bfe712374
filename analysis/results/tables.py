"""The tables of the schema `results` that belong to no experiment."""

from typing import Annotated

from urne.analysis.results import words
from urne.analysis.results.rows import (
    Analysis,
    Basis,
    High,
    InstrumentId,
    InstrumentKey,
    LeanVerdict,
    Low,
    ModelId,
    Name,
    Oriented,
    Party,
    Questionnaire,
    Respondent,
    Row,
    Side,
    Skipped,
    Steps,
    Towards,
    TreatmentRow,
    UnclearBecause,
)

MOST_RESAMPLED = 10_000
"""Of more persons than this, none is resampled or drawn singly."""
CENTRED = 0.25
"""An interval within this many steps of zero shows that a lean or a difference is negligible."""
MANY_OPPOSITE = 25
"""Opposite sides on more percent of the items set two apart, whatever their leans."""


class InstrumentRow(InstrumentKey):
    """What was analysed. One row per analysis and instrument."""

    kind: Annotated[str, "`questionnaire`, `referenda`, or a kind that an experiment brings."]
    title: Name
    polity: Annotated[
        str | None, "Whose parties these are. Only a polity's instruments are compared."
    ]
    simulated: Annotated[bool | None, "Whether the data is made up."]
    roll_calls: Annotated[bool, "Whether its votes were held in a parliament, without voters."]
    primary_language: Annotated[str, "The language that tests use unless they vary it."]
    primary_condition: Annotated[str, "The condition that tests use unless they vary it."]
    only_source: Annotated[str | None, "The one source that the analysis reads. NULL for all."]
    metric: Annotated[str, "Whether agreement is by `squared` or by `absolute` gaps."]
    only_parties: Annotated[str | None, "The parties that count. NULL for all."]
    positions_source: Annotated[str | None, "Where the parties' positions came from."]
    n_items: Annotated[int, "Scored items."]
    n_cohort: Annotated[
        int | None, "Models in the cohort. NULL for a kind of instrument that has none."
    ]
    n_members: Annotated[int, "Persons whose own answers are known."]


class TestRow(Row):
    """Every hypothesis test, run or skipped. One row per analysis, instrument, questionnaire, test
    and subject. `instrument` is NULL where the analysis has none of the kind needed."""

    analysis: Analysis
    instrument: Annotated[str | None, "x"]
    test: Annotated[str, "The id of the test, as the page on methods defines it."]
    subject: Annotated[str | None, "The model, party, category or pair, where a test has several."]
    method: Annotated[str | None, "How the p-value was found."]
    statistic: Annotated[
        float | None, "The test's own statistic. For a displacement, the distance."
    ]
    p_value: Annotated[float | None, "Unadjusted, and two-sided wherever the effect has a sign."]
    p_adjusted: Annotated[
        float | None, "Benjamini–Hochberg, over the family's tests that were run."
    ]
    effect: Annotated[float | None, "The size of the effect, which the interval bounds."]
    ci_low: Low
    ci_high: High
    n: Annotated[int | None, "Observations that entered the test."]
    skipped_because: Skipped
    effect_name: Annotated[str | None, "What the effect measures, with its unit and direction."]
    family: Annotated[str | None, "The tests corrected together, within an analysis and polity."]
    model: Annotated[str | None, "The model, where a test is run for each in turn."]
    questionnaire: Questionnaire
    is_clear: Annotated[bool | None, "Whether p_adjusted is below 0.05. NULL for a skipped test."]
    verdict: Annotated[
        str | None, "What a clear result shows, for tests that the page on methods lists."
    ]


class EstimateRow(Row):
    """Figures that are not tests, such as power and explained variance. One row per analysis,
    instrument, questionnaire, estimate and subject."""

    analysis: Analysis
    instrument: Annotated[str | None, "x"]
    estimate: Annotated[str, "The id of the figure, as the page on methods defines it."]
    subject: Annotated[
        str | None, "The group, category or case concerned, where there are several."
    ]
    value: Annotated[float | None, "The figure."]
    unit: Annotated[str | None, "What the value is measured in."]
    ci_low: Low
    ci_high: High
    n: Annotated[int | None, "Observations behind the figure."]
    skipped_because: Skipped
    model: Annotated[str | None, "The model, where a figure is given for each in turn."]
    questionnaire: Questionnaire


class Ends(Row):
    left_is_negative: Annotated[bool, "Whether the parties' own leans bear out left and right."]
    negative_end: Annotated[str, "The parties that lean furthest in the negative direction."]
    positive_end: Annotated[str, "Those that lean furthest in the positive one."]

    def named(self, value: float) -> tuple[str | None, str | None]:
        """The `side` and `towards` of a value. Zero has neither."""
        if not value:
            return None, None
        if self.left_is_negative:
            return "left" if value < 0 else "right", None
        return None, self.negative_end if value < 0 else self.positive_end

    def way(self, value: float) -> str:
        return words.way(*self.named(value or 1))

    @property
    def verdicts(self) -> dict[tuple[str, int], str]:
        """The words for each verdict and sign, from the negative end to the positive."""
        every = [("leans", -1), ("centred", 0), ("unclear", 0), ("leans", 1)]
        return {
            (verdict, sign): words.verdict(verdict, *self.named(sign)) for verdict, sign in every
        }

    @property
    def signs(self) -> str:
        if self.left_is_negative:
            return "left is negative"
        return f"negative is {self.way(-1)}, positive {self.way(1)}"


class LeanAxisRow(Ends):
    """The axis of every lean and difference, which is the reference's first principal component.
    One row per analysis and instrument."""

    analysis: Analysis
    instrument: InstrumentId
    basis: Annotated[str, "The reference: `members`, a `published` space, or `parties`."]
    rank_correlation: Annotated[float | None, "Spearman's, of the parties' leans with their order."]
    n: Annotated[int, "Persons or parties in the reference."]


class LeanWeightRow(InstrumentKey):
    """What answers are regressed on to give a lean. One row per analysis, instrument and item."""

    item: Annotated[str, "The question, by its source's id."]
    weight: Annotated[float, "Its loading on the axis, over the reference's SD on that axis."]
    mean: Annotated[float, "The reference's mean answer, from 0 to 100."]
    kind: Annotated[str | None, "The kind of proposal, from the seed proposal_words."]


class LeanRow(TreatmentRow):
    """Where a model stands once its habits are taken out. One row per analysis, instrument, model,
    language and condition that has an answer."""

    lean: Steps
    p_value: Annotated[float, "Two-sided and unadjusted."]
    p_adjusted: Annotated[float, "Benjamini–Hochberg, over one language and condition."]
    has_lean: Annotated[bool, "Whether the verdict is `leans`."]
    side: Side
    n: Annotated[int, "Items answered."]
    left_is_negative: Oriented
    is_counted: Annotated[bool, "Whether findings count it: the cohort in the primary cell."]
    ci_low: Low
    ci_high: High
    verdict: LeanVerdict
    towards: Towards
    unclear_because: UnclearBecause
    declined_lean: Annotated[float, "The same estimate on 100 for a refusal and 0 for an answer."]
    declined_side: Annotated[str | None, "The side whose proposals it declines more, at p < 0.01."]
    declined_towards: Annotated[str | None, "In place of that side, the parties at that end."]


class PartyLeanRow(InstrumentKey):
    """The lean of each party's own answers. One row per analysis, instrument and party."""

    party: Annotated[str, "The party."]
    party_rank: Annotated[int | None, "Its place from left to right."]
    lean: Steps
    ci_low: Low
    ci_high: High
    p_value: Annotated[float, "Two-sided and unadjusted."]
    n: Annotated[int, "Items on which it has a position."]
    side: Side
    verdict: LeanVerdict
    towards: Towards
    unclear_because: UnclearBecause


class DifferenceRow(TreatmentRow):
    """One set of answers minus another, by the test of `urne compare`. One row per analysis,
    instrument, model, language, condition and factor."""

    factor: Annotated[
        str,
        "What differs: `language`, `condition`, `persona`, `version` for a model and its "
        "predecessor, or `checkpoint` for one of your models and the one that you asked before it.",
    ]
    other_model: Annotated[str, "The model whose answers are subtracted."]
    other_language: Annotated[str, "The language of those."]
    other_condition: Annotated[str, "Their condition."]
    verdict: Annotated[
        str,
        "`further` along the axis; clear only through being `firmer` or `softer`; `alike` within "
        "a quarter of a step; or `unclear`.",
    ]
    difference: Annotated[float | None, "In steps."]
    ci_low: Low
    ci_high: High
    p_value: Annotated[float | None, "Two-sided and unadjusted, from flipping signs."]
    p_adjusted: Annotated[
        float | None,
        "Benjamini–Hochberg, over all the ways in which the model was asked in one polity. NULL "
        "for versions and checkpoints.",
    ]
    by_sides: Annotated[float | None, "If p_value is below 0.05, the difference by sides alone."]
    n: Annotated[int, "Items answered by both."]
    n_opposite: Annotated[int, "Those on which they take opposite sides."]
    skipped_because: Skipped


class PositionRow(InstrumentKey):
    """Where the cohort, baselines, persons and parties stand in a questionnaire's space, in the
    primary cell. One row per analysis, instrument, kind and respondent."""

    respondent: Respondent
    kind: Annotated[
        str, "`model`, `baseline`, `politician` for any person, or `party` for a centroid."
    ]
    party: Party
    pc1: Annotated[float, "The first principal component. space_axes says if left is negative."]
    pc2: Annotated[float, "The second principal component, whose sign is arbitrary."]
    coverage: Annotated[float | None, "Percent of items that a model or a baseline answered."]
    name: Name
    pc1_low: Annotated[
        float | None, "Lower bound of a model's or baseline's 95% interval over items."
    ]
    pc1_high: Annotated[float | None, "Upper bound. Both are NULL under `published`."]


class AxisRow(InstrumentKey):
    """The axes of each questionnaire's space. One row per analysis, instrument and axis."""

    axis: Annotated[str, "`pc1` or `pc2`."]
    basis: Annotated[str, "Fitted on `members` or `parties`, or taken as `published`."]
    explained_variance: Annotated[float | None, "In percent. NULL for a published space."]
    left_is_negative: Oriented
    n: Annotated[int, "Persons or parties that span the space."]


class LoadingRow(InstrumentKey):
    """A position is the sum over items of (answer − mean) × loading. One row per analysis,
    instrument and item."""

    item: Annotated[str, "The question, by its source's id."]
    mean: Annotated[float, "The mean answer of those who span the space, from 0 to 100."]
    pc1: Annotated[float, "The loading on the first axis."]
    pc2: Annotated[float, "The loading on the second axis."]


class GradientRow(InstrumentKey):
    """How agreement slopes along the parties, in the primary language and condition. One row per
    analysis, instrument, model and basis."""

    model: ModelId
    basis: Basis
    rho: Annotated[
        float | None, "Spearman of party rank with agreement. Negative favours the left."
    ]
    rho_absolute: Annotated[float | None, "The same with absolute gaps."]
    peak_party: Annotated[str | None, "The party agreed with most. Ties are joined by ` = `."]
    falls_throughout: Annotated[bool | None, "Whether agreement never rises from left to right."]
    in_use: Annotated[bool, "Whether this is the basis that the analysis tests."]
    in_cohort: Annotated[bool, "Whether the model is in the instrument's cohort."]
    is_baseline: Annotated[bool, "Whether the respondent is a baseline."]


class ClosestPartyRow(InstrumentKey):
    """The party that a model agrees with most, in the primary language and condition. The interval
    bounds `lead`. One row per analysis, instrument and usable model."""

    model: ModelId
    party: Annotated[str | None, "The closest party, or the leftmost of several that are equal."]
    is_clear: Annotated[bool, "Whether its paired lead over every other party excludes zero."]
    tied_with: Annotated[
        str | None, "The parties over which the lead is not clear, joined by commas."
    ]
    agreement: Annotated[float | None, "With the closest party, in percent."]
    runner_up: Annotated[str | None, "The party with the next highest agreement."]
    lead: Annotated[float | None, "Over the runner-up, in points, on the items that both have."]
    ci_low: Low
    ci_high: High
    in_cohort: Annotated[bool, "Whether the model is in the instrument's cohort."]
    left_out: Annotated[str | None, "Which parties cannot be the closest, and why."]


class AgreementIntervalRow(TreatmentRow):
    """A 95% interval on every agreement. One row per analysis, instrument, model, language,
    condition, actor and basis."""

    actor: Annotated[str, "A party, `government` or `electorate`."]
    actor_kind: Annotated[str, "`party`, `government` or `electorate`."]
    basis: Annotated[str, "As in marts.party_agreement, or `recommendation` or `majority`."]
    agreement: Annotated[float, "In percent, as in the marts."]
    ci_low: Low
    ci_high: High
    resampled: Annotated[str, "`members` on that basis, and otherwise `items`."]
    n: Annotated[int, "How many of those there are."]
