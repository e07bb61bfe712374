"""Lets `python -m urne` stand in for `urne` where scripts are not on the path."""

from urne.cli import main

main()
