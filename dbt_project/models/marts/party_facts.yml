models:
  - name: party_facts
    description: >-
      What is known of the parties that have a position on an instrument. One row per analysis,
      instrument and party.
    data_tests:
      - holds:
          name: party_facts_rules
          arguments:
            grain: [analysis, instrument, party]
            rules:
              - order_source is null or party_rank is not null
              - n_members is null or n_members > 0
    columns:
      - name: analysis
        description: "{{ doc('analysis') }}"
      - name: instrument
        description: "{{ doc('instrument') }}"
      - name: party
        description: The party's short name, which is unique only within a polity.
      - name: polity
        description: The country or region in which it stands.
      - name: full_name
        description: Its name spelled out. The built-in ones are model-written. NULL if none is given.
      - name: party_rank
        description: Its place from left to right among the polity's parties. NULL if it has none.
      - name: order_source
        description: Where that place comes from, or `model-written`. NULL if no source is given.
      - name: bloc
        description: "`left` or `right` if its votes decide a proposal's direction, or else NULL."
      - name: colour
        description: Its colour in figures. NULL if none is given.
      - name: n_members
        description: The persons whose answers stand for it. NULL if there are none.
      - name: n_coded
        description: How many of its positions the makers of the instrument coded in its place.

unit_tests:
  - name: a_name_that_two_polities_share_stays_two_parties
    model: party_facts
    given:
      - input: ref('party_positions')
        format: csv
        rows: |
          analysis,instrument,party,coded
          a,north,Reds,true
          a,north,Reds,false
          a,south,Reds,false
      - input: ref('members')
        format: csv
        rows: |
          analysis,instrument,party
          a,south,Reds
          a,south,Reds
      - input: ref('ranked_parties')
        format: csv
        rows: |
          instrument,polity,party,party_rank
          north,n,Reds,1
          north,n,Silent,2
          south,s,Reds,3
    expect:
      format: csv
      rows: |
        polity,party,party_rank,n_members,n_coded
        n,Reds,1,,1
        s,Reds,3,2,0
