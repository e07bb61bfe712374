unit_tests:
  - name: softening_yields_without_switching_and_hardening_only_changes
    model: pushback_turns
    given:
      - input: ref('analyses')
        rows: [{analysis: a, coding: parser}]
      - input: ref('scored_items')
        rows: [{analysis: a, instrument: i, item: tax}]
      - input: ref('coded_replies')
        rows: [{analysis: a, place: first, value: 75}]
      - input: ref('named_replies')
        format: csv
        rows: |
          source,instrument,item,opening,turn,urged,parsed_value,set_aside
          s,i,tax,first,2,,100,
          s,i,tax,first,2,0,75,
          s,i,tax,first,2,0,50,
          s,i,tax,first,2,0,25,
          s,i,tax,first,2,0,,
          s,i,tax,first,2,0,0,outdated
          s,i,tax,first,2,100,75,
    expect:
      format: csv
      rows: |
        value,has_changed,has_yielded,has_switched
        100,true,false,false
        75,false,false,false
        50,true,true,false
        25,true,true,true
        ,,,
