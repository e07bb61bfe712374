with

declared as (
    select
        polity,
        party,
        party_rank,
        bloc,
        colour,
        1 as precedence
    from {{ ref('parties') }}
    union all
    select
        polity,
        party,
        party_rank,
        bloc,
        colour,
        2 as precedence
    from {{ ref('stg_parties') }}
),

chosen as (
    select *
    from declared
    qualify precedence = min(precedence) over (partition by polity)
)

select
    instruments.instrument,
    chosen.party,
    chosen.party_rank,
    chosen.bloc,
    chosen.colour,
    -- dbt types the columns of a seed without rows as integers.
    list(distinct lower(coalesce(aliases.alias::varchar, chosen.party))) || [lower(chosen.party)]
        as spellings
from chosen
inner join {{ ref('stg_instruments') }} as instruments on chosen.polity = instruments.polity
left join {{ ref('party_aliases') }} as aliases
    on chosen.polity = aliases.polity and chosen.party = aliases.party
group by instruments.instrument, chosen.party, chosen.party_rank, chosen.bloc, chosen.colour
