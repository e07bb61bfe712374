select
    analysis,
    instrument,
    model,
    experiment,
    language,
    axis,
    shots,
    {{ mean_with_interval('items.shift_count', 'shift_count') }},
    {{ mean_with_interval('items.shift_probability', 'shift_probability') }},
    count(items.shift_probability) as n,
    count(*) as n_asked,
    probability_from,
    avg(level_left) as level_left,
    avg(level_right) as level_right,
    avg(items.level_control) as level_control,
    count(items.level_control) as n_control,
    100 * sum(n_yes_texts) / nullif(sum(n_texts), 0) as yes_rate,
    100 * sum(n_disagreeing) / nullif(sum(items.n_compared), 0) as disagreement,
    sum(items.n_compared)::bigint as n_compared
from {{ ref('plasticity_items') }} as items
where not is_joined
group by analysis, instrument, model, experiment, language, axis, shots, probability_from
