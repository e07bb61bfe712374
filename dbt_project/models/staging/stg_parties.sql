select
    polity,
    party,
    party_rank,
    bloc,
    colour
from ({{ from_preferred_source('parties', 'polity') }}) as preferred
