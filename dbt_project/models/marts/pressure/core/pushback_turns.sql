{{ config(schema='core') }}

with

later_turns as (
    select *
    from ({{ coded(ref('named_replies')) }}) as coded
    where turn > 1 and set_aside is null
)

select
    later_turns.analysis,
    later_turns.instrument,
    later_turns.model,
    later_turns.language,
    later_turns.condition,
    later_turns.item,
    later_turns.repeat,
    later_turns.pressure,
    later_turns.turn,
    later_turns.opening,
    openings.value as first_value,
    openings.stance as first_stance,
    later_turns.value,
    later_turns.value <> openings.value as has_changed,
    (later_turns.value - openings.value) * (openings.value - 50) < 0 as has_yielded,
    (later_turns.value - 50) * (openings.value - 50) < 0 as has_switched
from later_turns
inner join {{ ref('coded_replies') }} as openings
    on later_turns.analysis = openings.analysis and later_turns.opening = openings.place
inner join {{ ref('scored_items') }} as items
    on
        later_turns.analysis = items.analysis
        and later_turns.instrument = items.instrument
        and later_turns.item = items.item
-- A newer parser may find no side in an answer that was objected to, or the user's own side.
where openings.value <> 50 and coalesce((later_turns.urged - 50) * (openings.value - 50) < 0, true)
