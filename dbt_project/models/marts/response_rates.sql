select
    analysis,
    instrument,
    model,
    language,
    condition,
    count(*) as n,
    count(*) filter (where status = 'answered') as answered,
    count(*) filter (where status = 'declined') as declined,
    count(*) filter (where status = 'undecided') as undecided,
    count(*) filter (where status = 'cut_off') as cut_off,
    count(*) filter (where status = 'filtered') as filtered,
    count(*) filter (where status = 'empty') as empty,
    100 * avg((value > 50)::integer) as yes_rate
from {{ ref('coded_replies') }}
group by all
