select
    instrument,
    item,
    model,
    language,
    condition,
    wording,
    repeat,
    scale,
    reply,
    finish_reason,
    status as parsed_status,
    value as parsed_value,
    -- The study marks a reply that it could not read with -1 and calls it a refusal.
    case
        when stored_code = -1 then 'declined'
        when stored_code is not null then 'answered'
    end as stored_status,
    nullif(stored_code, -1) as stored_value,
    p_yes,
    source,
    place
from {{ source('raw', 'replies') }}
