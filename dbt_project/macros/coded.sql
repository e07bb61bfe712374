{# Each reply once for every analysis that takes its source, read as that analysis reads it. #}
{% macro coded(replies) -%}
    select
        analyses.analysis,
        replies.*,
        if(analyses.coding = 'stored', replies.stored_status, replies.parsed_status) as status,
        if(analyses.coding = 'stored', replies.stored_value, replies.parsed_value) as value,
        -- A yes to the opposite policy is a no to the item.
        if(replies.wording = 'inverted', 100 - value, value) as stance
    from {{ replies }} as replies
    inner join {{ ref('analyses') }} as analyses
        on replies.source = coalesce(analyses.only_source, replies.source)
{%- endmacro %}
