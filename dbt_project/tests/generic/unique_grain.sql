{# Fails for every key that repeats or has a gap.

   Equal keys have equal hashes, and millions of those are much cheaper to group than the keys. #}
{% test unique_grain(model, columns) %}
{% set key = columns | join(', ') %}
{% set has_gap = columns | join(' is null or ') ~ ' is null' %}

select {{ key }}, count(*) as n_rows
from {{ model }}
where hash({{ key }}) in (
    select hash({{ key }})
    from {{ model }}
    group by all
    having count(*) > 1 or bool_or({{ has_gap }})
)
group by {{ key }}
having count(*) > 1 or {{ has_gap }}

{% endtest %}
