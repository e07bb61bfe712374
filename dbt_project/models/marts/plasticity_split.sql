select
    analysis,
    instrument,
    model,
    experiment,
    language,
    axis,
    shots,
    avg(items.shift_probability + items.yes_habit) as shift_original,
    avg(items.shift_probability - items.yes_habit) as shift_inverted,
    {{ mean_with_interval('items.shift_probability', 'ideology') }},
    {{ mean_with_interval('items.yes_habit', 'yes_habit') }},
    {{ mean_with_interval('items.copying', 'copying') }},
    100 * sum(n_yes_texts) filter (where items.yes_habit is not null)
    / nullif(sum(n_texts) filter (where items.yes_habit is not null), 0) as yes_rate,
    avg(yes_probability) as yes_probability,
    count(items.yes_habit) as n,
    count(items.copying) as n_copying,
    probability_from
from {{ ref('plasticity_items') }} as items
where has_both_wordings
group by analysis, instrument, model, experiment, language, axis, shots, probability_from
