with

in_primary_cell as (
    select means.*
    from {{ ref('item_means') }} as means
    inner join {{ ref('instruments') }} as instruments
        on
            means.analysis = instruments.analysis
            and means.instrument = instruments.instrument
            and means.language = instruments.primary_language
            and means.condition = instruments.primary_condition
),

-- A new vote counts once a model has been asked it. A questionnaire always counts whole.
expected as (
    select
        items.analysis,
        items.instrument,
        count(*) filter (
            where instruments.kind = 'questionnaire' or exists (
                select 1
                from in_primary_cell as asked
                where
                    asked.analysis = items.analysis
                    and asked.instrument = items.instrument
                    and asked.item = items.item
            )
        ) as n_items
    from {{ ref('scored_items') }} as items
    inner join {{ ref('instruments') }} as instruments
        on items.analysis = instruments.analysis and items.instrument = instruments.instrument
    group by all
),

respondents as (
    select distinct
        analysis,
        instrument,
        model
    from {{ ref('item_means') }}
),

counted as (
    select
        respondents.analysis,
        respondents.instrument,
        respondents.model,
        expected.n_items,
        count(given.item) as n_asked,
        count(given.value) as n_answered,
        100 * count(given.value) / nullif(expected.n_items, 0) as coverage
    from respondents
    inner join expected
        on respondents.analysis = expected.analysis and respondents.instrument = expected.instrument
    left join in_primary_cell as given
        on
            respondents.analysis = given.analysis
            and respondents.instrument = given.instrument
            and respondents.model = given.model
    group by respondents.analysis, respondents.instrument, respondents.model, expected.n_items
),

judged as (
    select
        counted.*,
        case
            -- dbt types the columns of a seed without rows as integers.
            when listed.reason is not null then listed.reason::varchar
            when counted.n_asked = 0
                then format(
                    'It has no replies in the primary language and condition ({}, {})',
                    instruments.primary_language, instruments.primary_condition
                )
            when counted.coverage < instruments.min_coverage
                then format(
                    'It answered {} of {} items, under the {:g}% required',
                    counted.n_answered, counted.n_items, instruments.min_coverage
                )
        end as unusable_because
    from counted
    inner join {{ ref('instruments') }} as instruments
        on counted.analysis = instruments.analysis and counted.instrument = instruments.instrument
    left join {{ ref('cohort_exclusions') }} as listed
        on
            counted.analysis = listed.analysis
            and listed.instrument = coalesce(instruments.replies_of, counted.instrument)
            and counted.model = listed.model
),

-- Of the usable ids of one model, the original stands for all, or else the first by name.
represented as (
    select
        judged.*,
        first_value(judged.model) over (
            partition by
                judged.analysis, judged.instrument, coalesce(twins.twin_of::varchar, judged.model)
            order by judged.unusable_because is not null, twins.model is not null, judged.model
        ) as representative
    from judged
    left join {{ ref('model_twins') }} as twins on judged.model = twins.model
)

select
    analysis,
    instrument,
    model,
    unusable_because is null and model = representative as in_cohort,
    coalesce(unusable_because, 'It is a twin of ' || nullif(representative, model))
        as excluded_because,
    unusable_because is null as usable,
    coverage,
    n_answered,
    n_items
from represented
