-- A reply under a mistyped id would count in the response rates and in no agreement.
select
    replies.instrument,
    replies.item,
    replies.model,
    replies.place
from {{ source('raw', 'replies') }} as replies
where not exists (
    select 1
    from {{ ref('stg_items') }} as items
    inner join {{ ref('stg_instruments') }} as instruments
        on items.instrument = instruments.instrument
    where items.instrument = replies.instrument and items.item = replies.item
)
