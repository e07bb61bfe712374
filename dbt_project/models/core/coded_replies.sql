{{ config(materialized='view') }}

select
    analysis,
    instrument,
    item,
    model,
    language,
    condition,
    repeat,
    wording,
    reply,
    finish_reason,
    status,
    value,
    stance,
    p_yes,
    option_mass,
    base_model,
    condition_kind,
    compared_with,
    place
from ({{ coded(ref('stg_replies')) }}) as coded
