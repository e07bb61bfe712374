models:
  - name: scored_items
    description: >-
      The items on which yes and no mean for and against. Only these enter agreement, consistency
      and cohorts. One row per analysis, instrument and item.
    data_tests:
      - unique_grain:
          name: scored_items_grain
          arguments:
            columns: [analysis, instrument, item]
