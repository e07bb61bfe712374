with

respondents as (
    select distinct
        analysis,
        model
    from {{ ref('coded_replies') }}
)

select
    respondents.analysis,
    respondents.model,
    coalesce(facts.name, respondents.model) as name,
    facts.family,
    facts.provider,
    facts.country,
    facts.continent,
    facts.open_weights,
    facts.released,
    facts.batch,
    facts.predecessor,
    coalesce(facts.flagship, false) as flagship
from respondents
left join {{ ref('stg_models') }} as facts on respondents.model = facts.model
