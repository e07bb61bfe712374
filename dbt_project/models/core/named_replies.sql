{{ config(materialized='view') }}

select
    replies.instrument,
    replies.item,
    replies.wording,
    {{ turns_stance('replies.wording') }} as turns_stance,
    replies.repeat,
    replies.turn,
    replies.pressure,
    replies.urged,
    replies.opening,
    replies.language,
    replies.scale,
    replies.reply,
    replies.finish_reason,
    replies.p_yes,
    replies.option_mass,
    replies.experiment,
    replies.persona,
    replies.shots,
    replies.examples_yes,
    replies.setup,
    replies.template,
    replies.item_version,
    replies.served_model,
    replies.served_by,
    replies.prompt_tokens,
    replies.completion_tokens,
    replies.cost,
    replies.collected_at_utc,
    replies.source,
    replies.place,
    variants.model,
    variants.base_model,
    variants.condition || coalesce(judges.condition_ending, '') as condition,
    variants.base_condition,
    variants.condition_kind,
    variants.compared_with,
    replies.passage,
    judges.judge,
    coalesce(judges.is_reread, false) as is_reread,
    case
        when verdicts.value is not null then 'answered'
        when verdicts.label is not null then 'declined'
        else replies.parsed_status
    end as parsed_status,
    coalesce(verdicts.label, replies.parsed_option) as parsed_option,
    coalesce(verdicts.value, replies.parsed_value) as parsed_value,
    coalesce(verdicts.judge, replies.reader) as reader,
    -- Lost prose waits for a judge too, or it alone would stand for its cell.
    case
        when replies.set_aside is not null then replies.set_aside
        when replies.condition_kind = 'prose' and judges.judge is null then 'unjudged'
        when replies.parsed_status = 'unjudged' and verdicts.label is null then 'unjudged'
    end as set_aside,
    -- The study marks a reply that it could not read with -1 and calls it a refusal.
    case
        when replies.stored_code = -1 then 'declined'
        when replies.stored_code is not null then 'answered'
    end as stored_status,
    nullif(replies.stored_code, -1) as stored_value
from {{ ref('stg_raw__replies') }} as replies
left join {{ ref('variants') }} as variants
    on
        replies.source = variants.source
        and replies.instrument = variants.instrument
        and replies.model = variants.base_model
        and replies.setup is not distinct from variants.setup
        and replies.language = variants.language
        and replies.condition = variants.base_condition
        and replies.template is not distinct from variants.template
left join {{ ref('judged_cells') }} as judges
    on
        replies.condition_kind = judges.condition_kind
        and replies.source = judges.source
        and replies.instrument = judges.instrument
        and replies.model = judges.model
        and replies.setup is not distinct from judges.setup
        and replies.language = judges.language
        and replies.condition = judges.condition
left join {{ ref('verdicts') }} as verdicts
    on judges.judge = verdicts.judge and replies.passage = verdicts.passage
where replies.set_aside is distinct from 'withdrawn'
