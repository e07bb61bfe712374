urne:
  target: workspace
  outputs:
    workspace:
      type: duckdb
      path: "{{ env_var('URNE_DATABASE') }}"
      threads: 1
      config_options:
        autoinstall_known_extensions: false
