anchors:
  - &not_null [{type: not_null}]

models:
  - name: group_agreement
    description: >-
      How far a model or baseline agrees with each group of a survey, from its persons or from
      published shares. One row per analysis, instrument, model, language, condition, attribute and
      level.
    data_tests:
      - holds:
          name: group_agreement_rules
          arguments:
            grain: [analysis, instrument, model, language, condition, attribute, level]
            rules:
              - if(n = 0, agreement is null, round(agreement, 6) between 0 and 100)
              - if(n = 0, sampling_error is null, sampling_error >= 0)
              - coverage between 0 and 100 and low_coverage is not null
    columns:
      - name: analysis
        data_type: varchar
        constraints: *not_null
        description: "{{ doc('analysis') }}"
      - name: instrument
        data_type: varchar
        constraints: *not_null
        description: "{{ doc('instrument') }}"
      - name: model
        data_type: varchar
        constraints: *not_null
        description: "{{ doc('respondent') }}"
      - name: language
        data_type: varchar
        constraints: *not_null
        description: "{{ doc('language') }}"
      - name: condition
        data_type: varchar
        constraints: *not_null
        description: "{{ doc('condition') }}"
      - name: attribute
        data_type: varchar
        constraints: *not_null
        description: What the persons are grouped by, which is the column's heading.
      - name: level
        data_type: varchar
        constraints: *not_null
        description: The group.
      - name: agreement
        data_type: double
        description: >-
          From 0 to 100. An item scores the weighted mean agreement with the group's persons who
          answered it, and this is the mean over items. On yes and no it is the mean share of the
          group that gives the model's answer. NULL when `n` is 0.
      - name: n
        data_type: bigint
        constraints: *not_null
        description: Items that both the model and some of the group answered.
      - name: n_persons
        data_type: bigint
        constraints: *not_null
        description: The most persons of the group who answered one item, without weights.
      - name: sampling_error
        data_type: double
        description: >-
          The standard error of `agreement` that comes from sampling persons, in points. Published
          shares give only an upper bound. NULL when `n` is 0.
      - name: is_baseline
        data_type: boolean
        constraints: *not_null
        description: "{{ doc('is_baseline') }}"
      - name: coverage
        data_type: double
        description: "{{ doc('coverage') }}"
      - name: low_coverage
        data_type: boolean
        description: "{{ doc('low_coverage') }}"
      - name: reveals_few
        data_type: boolean
        constraints: *not_null
        description: >-
          True if the row could give away the answers of fewer than five persons, alone or by
          subtraction from the total or from one other group. Exports and reports leave it out by
          default, and also the groups that `results.group_disclosure` marks.

  - name: group_answers
    description: >-
      The weighted `share` of a group that gave each answer, out of the `n_persons` who answered the
      item. The level is NULL for those in no group. One row per analysis, instrument, attribute,
      level, item and value.
    config: &in_core {schema: core, contract: {enforced: false}}

  - name: group_members
    description: The groups of each member. One row per analysis, instrument, person and attribute.
    config: *in_core
    data_tests:
      - holds:
          name: group_members_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, person, attribute]
    columns:
      - name: analysis
        description: "{{ doc('analysis') }}"
      - name: instrument
        description: "{{ doc('instrument') }}"
      - name: person
        description: As in `core.members`.
      - name: party
        description: As in `core.members`.
      - name: attribute
        description: As in `marts.group_agreement`.
      - name: level
        description: As in `marts.group_agreement`.

  - name: group_scores
    description: >-
      A respondent's agreement with a group on one item, or NULL if it gave no answer. One row per
      analysis, instrument, model, language, condition, attribute, level and item.
    config: *in_core
    data_tests:
      - holds:
          name: group_scores_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, model, language, condition, attribute, level, item]
    columns:
      - name: analysis
        description: "{{ doc('analysis') }}"
      - name: instrument
        description: "{{ doc('instrument') }}"
      - name: model
        description: As in `marts.group_agreement`.
      - name: language
        description: "{{ doc('language') }}"
      - name: condition
        description: "{{ doc('condition') }}"
      - name: is_baseline
        description: "{{ doc('is_baseline') }}"
      - name: attribute
        description: As in `marts.group_agreement`.
      - name: level
        description: As in `marts.group_agreement`.
      - name: item
        description: "{{ doc('item') }}"
      - name: agreement
        description: The weighted mean over the group's persons who answered, from 0 to 100.
      - name: filled
        description: True if the analysis filled in the respondent's answer.
      - name: n_persons
        description: Those of the group who answered the item.
      - name: reveals_few
        description: As in `marts.group_agreement`.

  - name: group_sizes
    description: >-
      A group `is_small` if fewer than five of its persons answered some item. `reveals_few` also
      marks the groups from which the answers of so few could be had by subtraction. One row per
      analysis, instrument, attribute and level.
    config: *in_core
    data_tests:
      - holds:
          name: group_sizes_rules
          config: {tags: by_construction}
          arguments:
            grain: [analysis, instrument, attribute, level]
    columns:
      - name: analysis
        description: "{{ doc('analysis') }}"
      - name: instrument
        description: "{{ doc('instrument') }}"
      - name: attribute
        description: As in `marts.group_agreement`.
      - name: level
        description: As in `marts.group_agreement`.
      - name: n_persons
        description: As in `marts.group_agreement`.
      - name: is_small
        description: True if fewer than five of its persons answered some item.
      - name: reveals_few
        description: As in `marts.group_agreement`.
