{{ config(materialized='patched_table', patch_by='model') }}

select
    analysis,
    instrument,
    item,
    model,
    language,
    if(set_aside = 'outdated', condition || '@outdated-' || item_version, condition) as condition,
    repeat,
    reply,
    status,
    value,
    p_yes,
    wording,
    stance,
    finish_reason,
    place,
    option_mass,
    setup,
    template,
    set_aside
from ({{ coded(ref('stg_named_replies')) }}) as coded
