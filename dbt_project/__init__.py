"""The dbt project: staging, core and marts."""
