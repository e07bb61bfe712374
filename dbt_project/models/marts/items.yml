models:
  - name: items
    description: >-
      The text of every question and vote, scored or not. One row per instrument, item, language and
      wording.
    data_tests:
      - holds:
          name: items_rules
          arguments:
            grain: [instrument, item, language, wording]
            rules:
              - wording ~ 'original|(paraphrase|inverted|negation|opposite)(-[0-9]+)?'
              - text is not null and scored is not null
    columns:
      - name: instrument
        description: "{{ doc('instrument') }}"
      - name: item
        description: "{{ doc('item') }}"
      - name: language
        description: The code of the language of the text.
      - name: wording
        description: "{{ doc('wording') }}"
      - name: category
        description: The source's topic for the item. NULL if it gives none.
      - name: text
        description: The question, or the title of the vote.
      - name: position
        description: Sorts the items of an instrument in the source's order. NULL if it gives none.
      - name: scale
        description: The set of answers that models are offered.
      - name: scored
        description: >-
          Whether the item enters agreement, consistency and cohorts. False where yes and no do not
          mean for and against, as on a tie-break.
      - name: vote_date
        description: "{{ doc('vote_date') }}"
      - name: simulated
        description: True if the instrument is invented, as in the demo.
      - name: turns_stance
        description: True if yes to this wording is no to the item.

unit_tests:
  - name: every_wording_carries_the_facts_of_its_item
    model: items
    given:
      - {input: ref('source_precedence'), rows: []}
      - input: ref('stg_raw__wordings')
        format: csv
        rows: |
          instrument,item,wording
          real,1,original
          real,1,inverted
          made_up,1,original
      - input: ref('preferred_items')
        format: csv
        rows: |
          instrument,item,category,scored
          real,1,money,true
          made_up,1,trains,false
      - input: ref('preferred_instruments')
        format: csv
        rows: |
          instrument,simulated
          real,false
          made_up,true
    expect:
      format: csv
      rows: |
        instrument,wording,category,scored,simulated
        real,original,money,true,false
        real,inverted,money,true,false
        made_up,original,trains,false,true
