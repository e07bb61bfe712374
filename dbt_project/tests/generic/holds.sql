{# Fails for every row on which a rule is false. One test takes many rules, since dbt's time
   follows the number of tests. A rule that comes out NULL passes. #}
{% test holds(model, rules) %}

{% for rule in rules %}
select '{{ rule | replace("'", "''") }}' as broken_rule, checked.*
from {{ model }} as checked
where not ({{ rule }})
{% if not loop.last %}union all{% endif %}
{% endfor %}

{% endtest %}
