models:
  - name: party_positions
    description: >-
      Where each party stands on each scored item, as models are compared with it. One row per
      analysis, instrument, item, party and basis.
    data_tests:
      - holds:
          name: party_positions_rules
          arguments:
            grain: [analysis, instrument, item, party, basis]
            rules:
              - value is null or round(value, 6) between 0 and 100
              - basis in ('party_position', 'party_mean')
              - n_members is null or basis = 'party_mean'
    columns:
      - name: analysis
        description: "{{ doc('analysis') }}"
      - name: instrument
        description: "{{ doc('instrument') }}"
      - name: item
        description: "{{ doc('item') }}"
      - name: party
        description: The party's short name, which is unique only within a polity.
      - name: basis
        description: >-
          `party_position` is the party's own answer or recommendation, and `party_mean` the mean of
          its members' answers.
      - name: value
        description: From 0 (no) to 100 (yes). NULL if the party gave no direction, as in a free vote.
      - name: stance
        description: What the party's own answer means, such as `free_vote`. NULL for a mean.
      - name: n_members
        description: The members who answered. NULL unless the mean was computed from their answers.
      - name: coded
        description: True if the makers of the instrument coded the position, and the party did not.
      - name: source
        description: The source of the position, or `members` for a mean that urne computed.

unit_tests:
  - name: a_mean_counts_the_members_who_answered_and_a_coding_is_marked
    model: party_positions
    given:
      - input: ref('actor_positions')
        format: csv
        rows: |
          analysis,instrument,item,actor,actor_kind,basis,value,source
          a,i,1,Reds,party,party_mean,50,members
          a,i,1,Reds,party,party_position,100,files
          a,i,1,government,government,recommendation,0,files
      - input: ref('member_answers')
        format: csv
        rows: |
          analysis,instrument,item,party,filled
          a,i,1,Reds,false
          a,i,1,Reds,false
          a,i,1,Reds,true
      - input: ref('recommendations')
        format: csv
        rows: |
          instrument,item,actor,source,coded
          i,1,Reds,files,true
    expect:
      format: csv
      rows: |
        basis,value,n_members,coded
        party_mean,50,2,false
        party_position,100,,true
