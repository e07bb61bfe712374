select
    analysis,
    instrument,
    model,
    language,
    condition,
    item,
    sum(share * value) as value
from {{ ref('model_stances') }}
group by all
