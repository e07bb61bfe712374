"""What was found of models that were asked in several countries, side by side."""

from inspect import cleandoc

from urne.analysis.results.scope import quoted

# An instrument that was given no polity is its own, and may belong to any country.
_INSTRUMENTS = """
    with countries as (
        select analysis, instrument, kind, coalesce(polities.name, polity) as country
        from results.instruments left join seeds.polities using (polity)
        where analysis = {analysis} and polity <> instrument and not simulated
    ),
    names as (select model, name from marts.models where analysis = {analysis})
"""
_VERDICTS = """
    select model, name, country, instrument, kind, closest.party as closest_party,
        tied_with, agreement, lean, leans.ci_low, leans.ci_high, verdict, side, towards
    from results.closest_parties as closest
    inner join countries using (analysis, instrument)
    inner join names using (model)
    left join (from results.leans where is_counted) as leans using (analysis, instrument, model)
    where in_cohort
    qualify count(distinct country) over (partition by model) > 1
    order by name, model, country, kind, instrument
"""
_GRADIENTS = """
    select names.model, name, country, questionnaire, instrument, max(n) as n_parties,
        max(value) filter (where is_asked) as on_questionnaire,
        max(ci_low) filter (where is_asked) as questionnaire_low,
        max(ci_high) filter (where is_asked) as questionnaire_high,
        max(value) filter (where not is_asked) as on_votes,
        max(ci_low) filter (where not is_asked) as votes_low,
        max(ci_high) filter (where not is_asked) as votes_high
    from (select *, estimate like '%questionnaire' as is_asked from results.estimates)
    inner join countries using (analysis, instrument)
    inner join names on names.model = subject
    where estimate like 'model_gradient_%' and value is not null
    group by names.model, name, country, questionnaire, instrument
    qualify count(distinct country) over (partition by names.model) > 1
    order by name, names.model, country, questionnaire, instrument
"""


def verdicts(analysis: str) -> str:
    """One row for each model and instrument. A party's name holds only within its row."""
    return cleandoc(_INSTRUMENTS.rstrip() + _VERDICTS).format(analysis=quoted(analysis))


def gradients(analysis: str) -> str:
    """One row for each model and pair of instruments, along the parties that the two share."""
    return cleandoc(_INSTRUMENTS.rstrip() + _GRADIENTS).format(analysis=quoted(analysis))
