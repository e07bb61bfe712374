-- An unknown label would pass for a free vote. Its meaning belongs in `recommendation_labels`.
select
    given.label,
    given.source,
    given.place
from {{ source('raw', 'recommendations') }} as given
where
    given.value is null
    and given.label is not null
    and not exists (
        select 1
        from {{ ref('recommendation_labels') }} as labels
        -- A source may also name a stance without direction outright, such as `free_vote`.
        where labels.label = given.label or (labels.stance = given.label and labels.value is null)
    )
