select
    analysis,
    instrument,
    item,
    model,
    language,
    condition,
    repeat,
    reply,
    status,
    value,
    p_yes,
    wording,
    stance,
    finish_reason,
    place
from {{ ref('coded_replies') }}
