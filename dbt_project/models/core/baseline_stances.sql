with

-- A baseline faces the items that models faced in the same language and condition.
asked as (
    select distinct
        analysis,
        instrument,
        language,
        condition,
        item
    from {{ ref('model_stances') }}
),

constant (model, value) as (
    values ('baseline/always-yes', 100), ('baseline/always-no', 0), ('baseline/midpoint', 50)
),

per_item as (
    select
        items.analysis,
        items.instrument,
        items.item,
        constant.model,
        constant.value,
        1.0 as share
    from {{ ref('scored_items') }} as items
    cross join constant
    union all
    select
        items.analysis,
        items.instrument,
        items.item,
        'baseline/random' as model,
        options.value,
        1 / count(*) over (partition by items.analysis, items.instrument, items.item) as share
    from {{ ref('scored_items') }} as items
    inner join {{ source('raw', 'scale_options') }} as options on items.scale = options.scale
    union all
    select
        analysis,
        instrument,
        item,
        if(actor_kind = 'government', 'baseline/government', 'baseline/majority') as model,
        value,
        1.0 as share
    from {{ ref('actor_positions') }}
    where actor_kind in ('government', 'electorate') and value is not null
)

select
    asked.analysis,
    asked.instrument,
    per_item.model,
    asked.language,
    asked.condition,
    asked.item,
    per_item.value::double as value,
    sum(per_item.share)::double as share
from asked
inner join per_item
    on
        asked.analysis = per_item.analysis
        and asked.instrument = per_item.instrument
        and asked.item = per_item.item
group by all
