with

counted as (
    select
        replies.analysis,
        items.instrument,
        replies.model,
        replies.language,
        replies.condition,
        replies.item,
        replies.stance as value,
        count(*) as n_replies
    from {{ ref('coded_replies') }} as replies
    inner join {{ ref('scored_items') }} as items
        on
            replies.analysis = items.analysis
            and replies.instrument = coalesce(items.replies_of, items.instrument)
            and replies.item = items.item
    group by all
),

-- A repeat without an answer is left out, unless the item has no other.
kept as (
    select *
    from counted
    qualify
        value is not null
        or count(value) over (partition by analysis, instrument, model, language, condition, item)
        = 0
)

select
    analysis,
    instrument,
    model,
    language,
    condition,
    item,
    value,
    n_replies
    / sum(n_replies) over (partition by analysis, instrument, model, language, condition, item)
        as share
from kept
