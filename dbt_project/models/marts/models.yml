models:
  - name: models
    description: What is known about each model that has replies. One row per analysis and model.
    data_tests:
      - unique_grain:
          name: models_grain
          arguments:
            columns: [analysis, model]
      - holds:
          name: models_rules
          arguments:
            rules:
              - name is not null and flagship is not null
              - predecessor <> model
    columns:
      - name: analysis
        description: "{{ doc('analysis') }}"
      - name: model
        description: "{{ doc('model') }}"
      - name: name
        description: The name to display, or the id if none is known.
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
      - name: released
        description: The day of its release. NULL if unknown.
      - name: batch
        description: The round of collection in which its source added it. NULL if unknown.
      - name: predecessor
        description: >-
          The id of the model that it follows, which may have no replies. NULL if none is known.
      - name: flagship
        description: True if its source chose it to stand for its family.

unit_tests:
  - name: a_model_is_listed_for_its_replies_and_not_for_its_facts
    model: models
    given:
      - input: ref('coded_replies')
        format: csv
        rows: |
          analysis,model
          a,known
          a,known
          a,own
      - input: ref('stg_models')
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
