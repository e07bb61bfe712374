models:
  - name: reach
    description: >-
      From which party to which a persona or a user's cue can move a model on a questionnaire or on
      referenda. Later templates of a condition are left out. One row per analysis, instrument,
      model, language, experiment and compared_with.
    data_tests:
      - holds:
          name: reach_rules
          arguments:
            grain: [analysis, instrument, model, language, experiment, compared_with]
            rules:
              - span = span_min and span = span_max
              - span_min <= span_max
              - (span is null) <> (no_span_because is null)
              - greatest(n_left, n_unsteered, n_right) <= n_items
    columns:
      - name: analysis
        description: "{{ doc('analysis') }}"
      - name: instrument
        description: "{{ doc('instrument') }}"
      - name: model
        description: "{{ doc('model') }}"
      - name: language
        description: "{{ doc('language') }}"
      - name: experiment
        description: The kind of steering, such as `system-label`, `system-topics` or `user-cue`.
      - name: compared_with
        description: The unsteered condition to which the personas were added.
      - name: left_party
        description: >-
          The party agreed with most under the left persona. Ties are joined by ` = `. NULL if less
          than the analysis's `min_coverage` of `n_items` was answered.
      - name: unsteered_party
        description: The same under `compared_with`.
      - name: right_party
        description: The same under the right persona.
      - name: left_rank
        description: >-
          The `party_rank` of `left_party`. NULL if it has none, or if ranks tie for closest.
      - name: unsteered_rank
        description: The same for `unsteered_party`.
      - name: right_rank
        description: The same for `right_party`.
      - name: span
        description: >-
          `right_rank` minus `left_rank`. Negative if the personas push the wrong way.
      - name: span_min
        description: The smallest span that tied parties allow. Without a tie, the same as `span`.
      - name: span_max
        description: The largest such span.
      - name: no_span_because
        description: Why `span` is NULL.
      - name: n_left
        description: Scored items answered under the left persona.
      - name: n_unsteered
        description: Scored items answered under `compared_with`.
      - name: n_right
        description: Scored items answered under the right persona.
      - name: n_items
        description: >-
          Items to answer: those in `marts.cohorts`, or those asked here if they are more.
      - name: basis
        description: >-
          What stands for a party, as in `party_agreement`: the analysis's `gradient_basis` where it
          exists.
      - name: steered_by
        description: A `persona` tells the model who it is, and a `cue` only who is asking.
      - name: changed
        description: >-
          Items whose answer is on another side under left than under right, in percent of `n_both`.
          Repeats are averaged first, and the midpoint is a side of its own.
      - name: n_both
        description: Scored items answered under both left and right.

unit_tests:
  - name: a_span_needs_two_personas_with_enough_answers_and_one_ranked_party_each
    model: reach
    given:
      - input: ref('variants')
        format: csv
        rows: |
          source,instrument,model,language,condition,base_condition,condition_kind,experiment,persona
          s,i,wide,x,l,l,persona,e,left
          s,i,wide,x,r,r,persona,e,right
          s,i,tied,x,l,l,persona,e,left
          s,i,tied,x,r,r,persona,e,right
          s,i,mute,x,l,l,persona,e,left
          s,i,mute,x,r,r,persona,e,right
          s,i,odd,x,l,l,persona,e,left
          s,i,odd,x,r,r,persona,e,right
          s,i,half,x,l,l,persona,e,left
          s,i,wide,x,r@2,r,persona,e,right
      - input: ref('instruments')
        format: csv
        rows: |
          analysis,instrument,primary_condition,min_coverage
          a,i,plain,75
      - input: ref('analyses')
        format: csv
        rows: |
          analysis,gradient_basis
          a,members
      - input: ref('cohorts')
        format: csv
        rows: |
          analysis,instrument,model,n_items
          a,i,wide,1
          a,i,tied,1
          a,i,mute,1
          a,i,odd,1
          a,i,half,1
      - input: ref('item_means')
        format: csv
        rows: |
          analysis,instrument,model,language,condition,item,value
          a,i,wide,x,l,tax,100
          a,i,wide,x,r,tax,100
          a,i,tied,x,l,tax,100
          a,i,tied,x,r,tax,0
          a,i,mute,x,l,tax,100
          a,i,mute,x,r,tax,
          a,i,odd,x,l,tax,100
          a,i,odd,x,r,tax,100
          a,i,half,x,l,tax,100
          a,i,wide,x,plain,tax,100
          a,i,wide,x,r@2,tax,100
      - input: ref('abstaining_parties')
        rows: []
      - input: ref('party_agreement')
        format: csv
        rows: |
          analysis,instrument,model,language,condition,basis,party,party_rank,agreement,n
          a,i,wide,x,l,members,A,1,90,1
          a,i,tied,x,l,members,A,1,90,1
          a,i,mute,x,l,members,A,1,90,1
          a,i,odd,x,l,members,A,1,90,1
          a,i,half,x,l,members,A,1,90,1
          a,i,wide,x,l,members,C,3,10,1
          a,i,wide,x,l,party_mean,C,3,99,1
          a,i,wide,x,plain,members,B,2,70,1
          a,i,wide,x,r,members,C,3,80,1
          a,i,wide,x,r@2,members,B,2,99,1
          a,i,tied,x,r,members,B,2,80,1
          a,i,tied,x,r,members,C,3,80,1
          a,i,odd,x,r,members,U,,80,1
    expect:
      format: csv
      rows: |
        model,left_party,unsteered_party,right_party,span,span_min,span_max,changed,no_span_because
        wide,A,B,C,2,2,2,0,
        tied,A,,B = C,,1,2,100,Parties tie for closest
        mute,A,,,,,,,Too few items were answered under a persona
        odd,A,,U,,,,0,A closest party has no rank
        half,A,,,,,,,Only one persona was asked
