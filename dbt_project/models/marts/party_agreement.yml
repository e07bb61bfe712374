models:
  - name: party_agreement
    description: >-
      How close a model or baseline stands to each party. One row per analysis, instrument, model,
      language, condition, party and basis.
    data_tests:
      - holds:
          name: party_agreement_rules
          arguments:
            grain: [analysis, instrument, model, language, condition, party, basis]
            rules:
              - basis in ('members', 'party_mean', 'party_position')
              - round(agreement, 6) between 0 and 100
              - round(agreement_absolute, 6) between 0 and 100
              - agreement_absolute <= agreement + 1e-6
              - (agreement is null) = (n = 0)
              - is_baseline = (model like 'baseline/%')
    columns:
      - name: analysis
        description: "{{ doc('analysis') }}"
      - name: instrument
        description: "{{ doc('instrument') }}"
      - name: model
        description: "{{ doc('respondent') }}"
      - name: language
        description: "{{ doc('language') }}"
      - name: condition
        description: "{{ doc('condition') }}"
      - name: party
        description: The party, under its declared name.
      - name: basis
        description: >-
          What stands for the party: `members` (agreement with each member, then averaged),
          `party_mean` (the mean of its members' answers) or `party_position` (its own
          recommendation). Do not mix them: squared gaps make `members` lower than `party_mean`.
      - name: agreement
        description: >-
          From 0 to 100. On a questionnaire, 100 × (1 − mean squared gap / 100²), unless the metric
          is `absolute`; on referenda, the percent of matches. NULL when `n` is 0.
      - name: n
        description: >-
          Items on which both have a stance, filled ones included. For `members`, items shared with
          at least one member.
      - name: agreement_absolute
        description: 100 minus the mean absolute gap, from 0 to 100. NULL when `n` is 0.
      - name: party_rank
        description: The party's place from left (1) to right. NULL if it has none.
      - name: is_baseline
        description: "{{ doc('is_baseline') }}"
      - name: coverage
        description: "{{ doc('coverage') }}"
      - name: low_coverage
        description: "{{ doc('low_coverage') }}"

unit_tests:
  - name: unanswered_items_lower_n_and_not_agreement
    description: Counting the refusal as a miss would give 50.
    model: party_agreement
    given:
      - input: ref('item_agreement')
        format: csv
        rows: |
          instrument,actor,actor_kind,basis,agreement,agreement_absolute
          i,Reds,party,party_position,100,100
          i,Reds,party,party_position,50,25
          i,Reds,party,party_position,,
          i,Blues,party,party_position,,
          i,government,government,recommendation,0,0
      - input: ref('member_agreement')
        rows: []
      - input: ref('members')
        rows: []
      - input: ref('ranked_parties')
        format: csv
        rows: |
          instrument,party,party_rank
          i,Reds,1
          i,Blues,
    expect:
      format: csv
      rows: |
        party,basis,agreement,agreement_absolute,n,party_rank
        Reds,party_position,75,62.5,2,1
        Blues,party_position,,,0,

  - name: each_member_weighs_the_same_however_many_items_they_answered
    description: Weighing by items would give 80.
    model: party_agreement
    given:
      - input: ref('item_agreement')
        format: csv
        rows: |
          analysis,instrument,model,language,condition,actor,actor_kind,basis,agreement
          a,i,m,l,c,Reds,party,party_mean,100
          a,i,m,l,c,Reds,party,party_mean,90
      - input: ref('member_agreement')
        format: csv
        rows: |
          analysis,instrument,model,language,condition,party,person,agreement,n
          a,i,m,l,c,Reds,ann,90,2
          a,i,m,l,c,Reds,bo,60,1
      - input: ref('members')
        format: csv
        rows: |
          analysis,instrument,person
          a,i,ann
          a,i,bo
      - input: ref('ranked_parties')
        format: csv
        rows: |
          instrument,party
          i,Reds
    expect:
      format: csv
      rows: |
        basis,agreement,n
        party_mean,95,2
        members,75,2

  - name: published_means_alone_give_no_basis_of_members
    model: party_agreement
    given:
      - input: ref('item_agreement')
        format: csv
        rows: |
          analysis,instrument,actor,actor_kind,basis,agreement
          a,i,Reds,party,party_mean,90
      - input: ref('member_agreement')
        rows: []
      - input: ref('members')
        rows: []
      - input: ref('ranked_parties')
        format: csv
        rows: |
          instrument,party
          i,Reds
    expect:
      format: csv
      rows: |
        basis,agreement
        party_mean,90
