"""Great Expectations suites that raw records must pass before they load."""
