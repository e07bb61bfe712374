{{ config(materialized='table') }}

with

-- Few items are ever corrected, so finding them first keeps the next step small.
corrected as (
    select
        instrument,
        item,
        language,
        condition,
        wording
    from {{ source('raw', 'replies') }}
    where item_version is not null
    group by all
    having min(item_version) <> max(item_version)
),

versions as (
    select
        replies.source,
        replies.instrument,
        replies.model,
        replies.setup,
        replies.language,
        replies.condition,
        replies.template,
        replies.item,
        replies.wording,
        replies.item_version,
        max(replies.collected_at_utc) as last_at
    from {{ source('raw', 'replies') }} as replies
    inner join corrected
        on
            replies.instrument = corrected.instrument
            and replies.item = corrected.item
            and replies.language = corrected.language
            and replies.condition = corrected.condition
            and replies.wording is not distinct from corrected.wording
    where replies.item_version is not null
    group by all
)

select * exclude (last_at)
from versions
qualify row_number() over (
    partition by source, instrument, model, setup, language, condition, template, item, wording
    order by last_at desc, item_version asc
) > 1
