{# Fails for every key that repeats or has a gap. #}
{% test unique_grain(model, columns) %}

select {{ columns | join(', ') }}, count(*) as n_rows
from {{ model }}
group by all
having count(*) > 1 or {{ columns | join(' is null or ') }} is null

{% endtest %}
