select
    instrument,
    kind,
    title,
    polity,
    primary_language,
    primary_condition,
    simulated,
    source
from ({{ from_preferred_source('instruments', 'instrument') }}) as preferred
