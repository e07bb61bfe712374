name: urne
profile: urne
config-version: 2

flags:
  send_anonymous_usage_stats: false
  version_check: false

models:
  urne:
    +materialized: table
    staging:
      +schema: staging
      +materialized: view
    core:
      +schema: core
    marts:
      +schema: marts
      +persist_docs: {relation: true, columns: true}

seeds:
  urne:
    +schema: seeds
