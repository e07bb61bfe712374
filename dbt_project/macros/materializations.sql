{# dbt makes a table or view under another name, swaps it in, and asks the catalogue about it
   several times, which costs more than most of our queries. `urne build` starts with none of
   urne's relations, so there one statement will do. Every other case is left to dbt. #}

{% materialization table, adapter='duckdb', supported_languages=['sql', 'python'] %}
    {{ return(urne_create('table') if urne_is_plain_and_new() else dbt.materialization_table_duckdb()) }}
{% endmaterialization %}


{% materialization view, adapter='duckdb' %}
    {{ return(urne_create('view') if urne_is_plain_and_new() else dbt.materialization_view_duckdb()) }}
{% endmaterialization %}


{% macro urne_is_plain_and_new() %}
    {% set handled = ('materialized', 'schema', 'persist_docs') %}
    {{ return(
        model.fqn[1] in ('staging', 'core', 'marts')
        and model.language == 'sql'
        and not model.unrendered_config | reject('in', handled) | list
        and not (pre_hooks or post_hooks or config.get('contract').enforced)
        and load_cached_relation(this) is none
    ) }}
{% endmacro %}


{% macro urne_create(kind) %}
    {% set relation = this.incorporate(type=kind) %}
    {% call statement('main', auto_begin=false) %}
        create {{ kind }} {{ relation }} as (
            {{ compiled_code }}
        )
    {% endcall %}
    {% if config.persist_relation_docs() or config.persist_column_docs() %}
        {% do run_query(urne_comments(relation)) %}
    {% endif %}
    {{ return({'relations': [relation]}) }}
{% endmacro %}


{% macro urne_comments(relation) %}
    {% set name = relation.render() %}
    begin;
    {% if config.persist_relation_docs() %}
        comment on {{ relation.type }} {{ name }} is '{{ model.description | replace("'", "''") }}';
    {% endif %}
    {% for column in (model.columns.values() if config.persist_column_docs() else ()) %}
        comment on column {{ name }}."{{ column.name }}"
            is '{{ column.description | replace("'", "''") }}';
    {% endfor %}
    commit;
{% endmacro %}
