-- A reply under a mistyped id would silently count for nothing. A collected reply is exempt: its
-- item was known when it was asked, and a journal cannot be corrected once the item is withdrawn.
select
    replies.instrument,
    replies.item,
    replies.model,
    replies.place
from {{ source('raw', 'replies') }} as replies
where replies.setup is null and not exists (
    select 1
    from {{ ref('stg_items') }} as items
    inner join {{ ref('stg_instruments') }} as instruments
        on items.instrument = instruments.instrument
    where items.instrument = replies.instrument and items.item = replies.item
)
