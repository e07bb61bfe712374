{# Ends as a table with the query's rows, like dbt's `table`. If the table exists, only the groups
   of `patch_by` that differ from the query's are written again.

   Groups are compared by content, so this need not know what a new reply can change. #}
{% materialization patched_table, adapter='duckdb' %}
    {% set target = this.incorporate(type='table') %}
    {% set existing = load_cached_relation(this) %}
    {% set key = config.require('patch_by') %}
    {% set query = '(\n' ~ compiled_code ~ '\n)' %}
    {% set can_patch = existing and not should_full_refresh()
        and columns_of(existing) == columns_of(query) %}

    {% call statement('main') %}
        {% if can_patch %}
            create or replace temp table differing as
            select distinct {{ key }}
            from (({{ hashes_by(key, query) }}) union all ({{ hashes_by(key, target) }}))
            group by {{ key }}, n_rows, total
            having count(*) = 1;

            {% set differs %}
                exists (from differing where differing.{{ key }} is not distinct from own.{{ key }})
            {% endset %}
            delete from {{ target }} as own where {{ differs }};
            insert into {{ target }} from {{ query }} as own where {{ differs }};
        {% else %}
            create or replace table {{ target }} as {{ query }};
        {% endif %}
    {% endcall %}

    {% do persist_docs(target, model) %}
    {% do adapter.commit() %}
    {{ return({'relations': [target]}) }}
{% endmaterialization %}


{% macro columns_of(rows) %}
    {% set described = run_query('describe from ' ~ rows) %}
    {{ return([described.columns[0].values(), described.columns[1].values()]) }}
{% endmacro %}


{% macro hashes_by(key, rows) %}
    select {{ key }}, count(*) as n_rows, sum(hash(hash(*columns(*)))) as total
    from {{ rows }}
    group by {{ key }}
{% endmacro %}
