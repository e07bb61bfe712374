models:
  - name: models
    description: What is known about each model that has replies. One row per analysis and model.
    data_tests:
      - holds:
          name: models_rules
          arguments:
            grain: [analysis, model]
            rules:
              - name is not null and flagship is not null
              - predecessor <> model
    columns:
      - name: analysis
        description: "{{ doc('analysis') }}"
      - name: model
        description: "{{ doc('model') }}"
      - name: name
        description: The name to display, or the id if none is known or a model with more replies has it.
      - name: family
        description: The line of models that it belongs to. NULL if unknown.
      - name: provider
        description: The organisation that made it. NULL if unknown.
      - name: country
        description: The provider's country. NULL if unknown.
      - name: continent
        description: The provider's continent. NULL if unknown.
      - name: open_weights
        description: Whether its weights are public. NULL if unknown.
      - name: licence
        description: The licence that a study file gives for the model. NULL if none is given.
      - name: released
        description: The day of its release. NULL if unknown.
      - name: batch
        description: The round of collection in which its source added it. NULL if unknown.
      - name: predecessor
        description: >-
          The id of the model that it follows, which may have no replies. NULL if none is known.
      - name: flagship
        description: True if its source chose it to stand for its family.
      - name: base_model
        description: >-
          The provider's id, without the `@` part that marks a further setup. Such a setup has the
          facts of its base model, but no batch, predecessor or flagship status.

unit_tests:
  - name: a_model_is_listed_for_its_replies_and_not_for_its_facts
    model: models
    given:
      - input: ref('coded_replies')
        format: csv
        rows: |
          analysis,model,base_model
          a,known,known
          a,known,known
          a,own,own
      - {input: ref('source_precedence'), rows: []}
      - {input: ref('analyses'), rows: []}
      - input: ref('stg_raw__models')
        format: csv
        rows: |
          model,name,flagship
          known,Known 1,true
          unasked,Unasked,true
    expect:
      format: csv
      rows: |
        model,name,flagship
        known,Known 1,true
        own,own,false

  - name: a_further_setup_shares_the_facts_but_not_the_standing
    model: models
    given:
      - input: ref('coded_replies')
        format: csv
        rows: |
          analysis,model,base_model
          a,m,m
          a,m@s2,m
      - {input: ref('source_precedence'), rows: []}
      - {input: ref('analyses'), rows: []}
      - input: ref('stg_raw__models')
        format: csv
        rows: |
          model,name,family,batch,predecessor,flagship
          m,M 2,M,late,older,true
    expect:
      format: csv
      rows: |
        model,name,family,batch,predecessor,flagship
        m,M 2,M,late,older,true
        m@s2,M 2@s2,M,,,false

  - name: what_the_user_says_comes_first_except_in_an_analysis_of_one_source
    model: models
    given:
      - input: ref('coded_replies')
        format: csv
        rows: |
          analysis,model,base_model
          narrow,m,m
          wide,m,m
      - {input: ref('source_precedence'), rows: []}
      - input: ref('analyses')
        rows: [{analysis: narrow, only_source: paper}, {analysis: wide}]
      - input: ref('stg_raw__models')
        format: csv
        rows: |
          model,source,family,country,flagship
          m,paper,Old,Here,true
          m,models,New,,
    expect:
      format: csv
      rows: |
        analysis,family,country,flagship
        narrow,Old,Here,true
        wide,New,Here,true
