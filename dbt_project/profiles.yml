urne:
  target: workspace
  outputs:
    workspace:
      type: duckdb
      path: "{{ env_var('URNE_DATABASE') }}"
      threads: 1
      config_options:
        autoinstall_known_extensions: false
        threads: "{{ env_var('URNE_DUCKDB_THREADS', '2') }}"
        memory_limit: "{{ env_var('URNE_DUCKDB_MEMORY_LIMIT', '2GB') }}"
