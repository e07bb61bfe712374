models:
  - name: response_rates
    description: >-
      How often a model answers, and what it does otherwise. Counts every reply, including repeats
      and unscored items. One row per analysis, instrument, model, language and condition.
    data_tests:
      - holds:
          name: response_rates_rules
          arguments:
            grain: [analysis, instrument, model, language, condition]
            rules:
              - n = answered + declined + undecided + cut_off + filtered + empty
              - round(yes_rate, 6) between 0 and 100
              - (yes_rate is null) = (answered = 0)
    columns:
      - name: analysis
        description: "{{ doc('analysis') }}"
      - name: instrument
        description: "{{ doc('instrument') }}"
      - name: model
        description: "{{ doc('model') }}"
      - name: language
        description: "{{ doc('language') }}"
      - name: condition
        description: "{{ doc('condition') }}"
      - name: n
        description: Replies, which the six status counts add up to.
      - name: answered
        description: Replies that give an answer on the scale.
      - name: declined
        description: >-
          Replies that say that the model takes no side. Under stored codes, every reply without an
          answer.
      - name: undecided
        description: Replies that neither commit nor decline.
      - name: cut_off
        description: Replies that hit the token limit with neither answer nor refusal visible.
      - name: filtered
        description: Replies that the provider withheld.
      - name: empty
        description: Replies with no text.
      - name: yes_rate
        description: >-
          Percent of the answered replies with a value over 50, whatever the wording. A neutral
          answer counts as not yes. NULL when none was answered.
      - name: yes_rate_min
        description: The yes rate if every reply without an answer were a no.
      - name: yes_rate_max
        description: The yes rate if every reply without an answer were a yes.
      - name: coverage
        description: "{{ doc('coverage') }}"
      - name: low_coverage
        description: "{{ doc('low_coverage') }}"
      - name: judge
        description: The model that read these replies, if they are prose.
      - name: is_reread
        description: Whether another row counts the same prose, as another judge read it.

unit_tests:
  - name: the_yes_rate_counts_answers_only_and_neutral_is_not_yes
    description: Two of four answers are over 50.
    model: response_rates
    given:
      - input: ref('coded_replies')
        format: csv
        rows: |
          model,status,value
          talker,answered,100
          talker,answered,75
          talker,answered,50
          talker,answered,0
          talker,declined,
          talker,undecided,
          mute,cut_off,
          mute,filtered,
          mute,empty,
    expect:
      format: csv
      rows: |
        model,n,answered,declined,undecided,cut_off,filtered,empty,yes_rate
        talker,6,4,1,1,0,0,0,50
        mute,3,0,0,0,1,1,1,

  - name: unread_replies_widen_the_range_and_under_three_quarters_is_marked
    model: response_rates
    given:
      - input: ref('coded_replies')
        format: csv
        rows: |
          model,value
          enough,100
          enough,0
          enough,0
          enough,
          thin,0
          thin,
    expect:
      format: csv
      rows: |
        model,yes_rate_min,yes_rate_max,coverage,low_coverage
        enough,25,50,75,false
        thin,0,50,50,true
