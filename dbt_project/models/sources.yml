sources:
  - name: raw
    description: >
      Records as the sources gave them, loaded from `raw/` at every build. Each row names its
      `source` and its `place` in the file.
    tables:
      - {name: files, description: "Every source file in force, with origin, licence and checksum."}
      - {name: instruments, description: Questionnaires and sets of referenda.}
      - {name: parties, description: Parties that a source declares for its own polity.}
      - {name: regions, description: Regions that a source declares and their languages.}
      - {name: items, description: Questions and votes.}
      - {name: wordings, description: The text of each item by language and wording.}
      - {name: chapters, description: Background and arguments that go with an item.}
      - {name: people, description: Politicians who answered a questionnaire.}
      - {name: person_answers, description: Their answers from 0 (no) to 100 (yes).}
      - {name: party_means, description: Published means of the answers of a party's members.}
      - {name: recommendations, description: What parties and governments recommend.}
      - {name: outcomes, description: Yes shares by vote and region.}
      - {name: space_loadings, description: A published PCA space.}
      - {name: space_points, description: Politicians' published coordinates in that space.}
      - {name: models, description: Facts about language models.}
      - {name: setups, description: The endpoint and sampling settings behind each setup.}
      - {name: replies, description: Every reply with the status and value that the parser read.}
      - {name: scale_labels, description: The labels of scales that users declare.}
      - {name: scale_options, description: The values that each scale offers.}
