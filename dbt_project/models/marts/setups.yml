models:
  - name: setups
    description: >-
      How the replies of each cell were obtained, and what they cost. Tokens and cost include
      replies that are set aside, since those were paid for too. One row per analysis, instrument,
      model, language and condition.
    data_tests:
      - holds:
          name: setups_rules
          arguments:
            grain: [analysis, instrument, model, language, condition]
            rules:
              - n + n_set_aside > 0
              - n_priced <= n + n_set_aside
              - (cost is null) = (n_priced = 0)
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
      - name: condition_kind
        description: >-
          `information`, `control`, `own` or `persona`. NULL unless urne collected the replies.
      - name: source
        description: Where the replies came from, such as `study` or `collection`.
      - name: setup
        description: "{{ doc('setup') }}"
      - name: endpoint
        description: The address that was asked. NULL without a setup.
      - name: settings
        description: The sampling settings that were sent. NULL without a setup.
      - name: template
        description: "{{ doc('template') }}"
      - name: served_model
        description: >-
          The models that the endpoint said it used, sorted and separated by commas. NULL if it
          named none.
      - name: served_by
        description: >-
          The providers that the endpoint said it used, sorted and separated by commas. NULL if it
          named none.
      - name: n
        description: Replies that count.
      - name: n_set_aside
        description: Replies to an outdated or unknown item, which enter no comparison.
      - name: prompt_tokens
        description: Tokens sent, where the endpoint reported them. NULL if it never did.
      - name: completion_tokens
        description: Tokens returned, where the endpoint reported them. NULL if it never did.
      - name: cost
        description: US dollars paid for the replies in `n_priced`. NULL if there are none.
      - name: n_priced
        description: Replies whose cost is known.
      - name: first_at_utc
        description: When the first reply arrived. NULL if the source does not say.
      - name: last_at_utc
        description: When the last reply arrived. NULL if the source does not say.

unit_tests:
  - name: every_paid_reply_adds_to_the_cost_and_every_server_is_named
    model: setups
    given:
      - input: ref('named_replies')
        format: csv
        rows: |
          model,source,setup,served_by,set_aside,prompt_tokens,cost
          m,paper,,,,,
          m@s1,collection,s1,West,,10,0.5
          m@s1,collection,s1,East,,10,
          m@s1,collection,s1,East,outdated,10,0.25
      - input: ref('analyses')
        format: csv
        rows: |
          analysis,only_source
          narrow,paper
          wide,
      - input: ref('stg_raw__setups')
        format: csv
        rows: |
          source,setup,endpoint
          collection,s1,here
    expect:
      format: csv
      rows: |
        analysis,model,endpoint,served_by,n,n_set_aside,prompt_tokens,cost,n_priced
        narrow,m,,,1,0,,,0
        wide,m,,,1,0,,,0
        wide,m@s1,here,"East, West",2,1,30,0.75,2
