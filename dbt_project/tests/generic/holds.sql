{# Fails for every row on which a rule is false, or whose grain repeats or has a gap. One test takes
   them all, since dbt's time follows the number of tests. A rule that comes out NULL passes. #}
{% test holds(model, rules=[], grain=[]) %}

{% if grain %}
select 'one row per {{ grain | join(", ") | replace("'", "''") }}' as broken_rule, checked.*
from ({{ urne_rows_with_bad_keys(model, grain) }}) as checked
{% endif %}
{% for rule in rules %}
{% if grain or not loop.first %}union all{% endif %}
select '{{ rule | replace("'", "''") }}' as broken_rule, checked.*
from {{ model }} as checked
where not ({{ rule }})
{% endfor %}

{% endtest %}
