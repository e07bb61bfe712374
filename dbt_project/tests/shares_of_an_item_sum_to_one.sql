-- Each item must weigh the same however often it was asked, filled or drawn at random.
select
    analysis,
    instrument,
    model,
    language,
    condition,
    item,
    sum(share) as total
from {{ ref('stances') }}
group by all
having abs(sum(share) - 1) > 1e-9
