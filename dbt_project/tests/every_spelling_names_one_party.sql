-- An alias of two parties would count each of its members and recommendations for both.
select
    instrument,
    spelling,
    list(distinct party) as parties
from (
    select
        instrument,
        party,
        unnest(spellings) as spelling
    from {{ ref('ranked_parties') }}
) as spelled
group by instrument, spelling
having count(distinct party) > 1
