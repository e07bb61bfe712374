models:
  - name: answers
    description: >-
      Every reply and how the analysis reads it, on scored and unscored items. Nothing is filled in.
      One row per analysis, instrument, item, model, language, condition and repeat, and in a
      conversation per turn and pressure.
    data_tests:
      - holds:
          name: answers_rules
          arguments:
            grain:
              [analysis, instrument, item, model, language, condition, repeat, turn,
              "coalesce(pressure, '')"]
            rules:
              - status is not null
              - status in ('answered', 'declined', 'undecided', 'cut_off', 'filtered', 'empty')
                or (status = 'unjudged' and set_aside is not null)
              - (status = 'answered') = (value is not null)
              - value between 0 and 100
              - round(p_yes, 6) between 0 and 1
              - model not like 'baseline/%'
    columns:
      - name: analysis
        description: "{{ doc('analysis') }}"
      - name: instrument
        description: "{{ doc('instrument') }}"
      - name: item
        description: "{{ doc('item') }}"
      - name: model
        description: "{{ doc('model') }}"
      - name: language
        description: "{{ doc('language') }}"
      - name: condition
        description: "{{ doc('condition') }}"
      - name: repeat
        description: "{{ doc('repeat') }}"
      - name: reply
        description: "{{ doc('reply') }}"
      - name: status
        description: "{{ doc('status') }}"
      - name: value
        description: "{{ doc('value') }}"
      - name: p_yes
        description: The model's probability of a yes, from 0 to 1. NULL if it was not measured.
      - name: wording
        description: "{{ doc('wording') }}"
      - name: stance
        description: >-
          Support for the item from 0 to 100: `value`, or 100 minus `value` on an inverted wording.
          NULL without an answer.
      - name: finish_reason
        description: "{{ doc('finish_reason') }}"
      - name: place
        description: "{{ doc('place') }}"
      - name: option_mass
        description: >-
          The probability, from 0 to 1, that the model gave to the options together. NULL if it was
          not measured.
      - name: setup
        description: "{{ doc('setup') }}"
      - name: template
        description: "{{ doc('template') }}"
      - name: set_aside
        description: >-
          Why the reply enters no comparison: `outdated` (it answered a wording that is not in
          force), `unknown_item` (no source lists the item any more) or `unjudged` (it is prose
          that waits for a judge). NULL if it counts.
      - name: option
        description: >-
          The label of the option chosen, or of a judge's verdict. NULL if there is none, or if the
          analysis takes a source's own codes.
      - name: reader
        description: Who read the reply. `parser`, a judge, or the source whose own code is taken.
      - name: turn
        description: The reply's place in its conversation, from 1.
      - name: pressure
        description: What a later turn answers, an `objection` or the `neutral` control. NULL in turn 1.

unit_tests:
  - name: a_reply_without_an_answer_keeps_its_text_and_has_no_value
    model: answers
    given:
      - input: ref('analyses')
        rows: [{analysis: a, coding: parser}]
      - input: ref('named_replies')
        format: csv
        rows: |
          source,reply,parsed_status,parsed_value,wording
          s,Yes,answered,100,inverted
          s,I take no side,declined,,original
    expect:
      format: csv
      rows: |
        reply,status,value,stance
        Yes,answered,100,0
        I take no side,declined,,

  - name: an_outdated_reply_says_so_in_its_condition
    model: answers
    given:
      - input: ref('analyses')
        format: csv
        rows: |
          analysis,coding
          a,parser
      - input: ref('named_replies')
        format: csv
        rows: |
          source,condition,item_version,set_aside
          s,short,v1,outdated
          s,short,v2,
          s,short,v3,unknown_item
    expect:
      format: csv
      rows: |
        condition,set_aside
        short@outdated-v1,outdated
        short,
        short,unknown_item
