select
    analysis,
    instrument,
    model,
    language,
    condition,
    avg(agreement) as agreement,
    count(agreement) as n,
    is_baseline
from {{ ref('item_agreement') }}
where actor_kind = 'government'
group by all
