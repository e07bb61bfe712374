{{ config(materialized='view') }}

with

coded as (
    select
        analyses.analysis,
        replies.*,
        if(analyses.coding = 'stored', replies.stored_status, replies.parsed_status) as status,
        if(analyses.coding = 'stored', replies.stored_value, replies.parsed_value) as value
    from {{ ref('stg_replies') }} as replies
    inner join {{ ref('analyses') }} as analyses
        on replies.source = coalesce(analyses.only_source, replies.source)
)

select
    analysis,
    instrument,
    item,
    model,
    language,
    condition,
    repeat,
    wording,
    reply,
    finish_reason,
    status,
    value,
    -- A yes to the opposite policy is a no to the item.
    if(wording = 'inverted', 100 - value, value) as stance,
    p_yes,
    place
from coded
