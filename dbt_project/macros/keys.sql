{# The rows whose key repeats or has a gap.

   Equal keys have equal hashes, and millions of those are much cheaper to group than the keys. #}
{% macro urne_rows_with_bad_keys(relation, columns) %}
{% set key = columns | join(', ') %}
{% set has_gap = columns | join(' is null or ') ~ ' is null' %}
select *
from {{ relation }}
where hash({{ key }}) in (
    select hash({{ key }})
    from {{ relation }}
    group by all
    having count(*) > 1 or bool_or({{ has_gap }})
)
qualify count(*) over (partition by {{ key }}) > 1 or {{ has_gap }}
{% endmacro %}
