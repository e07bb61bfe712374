models:
  - name: published_members
    description: >-
      Politicians of declared parties, with their coordinates in a published space and its signs.
      One row per instrument and person.
    data_tests:
      - holds:
          name: published_members_rules
          arguments:
            grain: [instrument, person]
