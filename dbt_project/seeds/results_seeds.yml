seeds:
  - name: test_families
    description: >
      Which tests are corrected together, declared before they are run. One row per analysis, test
      and subject. A test that is not listed is corrected with the other rows of its own id.
    config:
      column_types: {analysis: varchar, family: varchar, test: varchar, subject: varchar}
    columns:
      - {name: analysis, description: The analysis that declares the family.}
      - {name: family, description: The name that results.tests shows.}
      - {name: test, description: The id of a test.}
      - {name: subject, description: "The one subject that joins, or empty for all."}
