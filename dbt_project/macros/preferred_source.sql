{# The rows of a raw table, keeping for each key the source that `source_precedence` trusts most. #}
{% macro from_preferred_source(table, key) -%}
    select records.*
    from {{ source('raw', table) }} as records
    left join {{ ref('source_precedence') }} as precedence on records.source = precedence.source
    qualify dense_rank() over (
        partition by {{ key }}
        order by precedence.for_facts nulls last, records.source
    ) = 1
{%- endmacro %}
