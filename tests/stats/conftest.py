import warnings

import numpy as np
import pytest


@pytest.fixture
def rng():
    return np.random.default_rng(2023)


@pytest.fixture(autouse=True)
def numerical_warnings_fail():
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        warnings.simplefilter("error", UserWarning)
        yield
