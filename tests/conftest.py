import os
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parent.parent
MIRROR = Path(os.environ.get("URNE_MIRROR") or CHECKOUT.parent / "shared" / "data").resolve()


@pytest.fixture(scope="session")
def mirror():
    if not (MIRROR / "coalition-partner").is_dir():
        pytest.skip("needs a mirror of the real data; set URNE_MIRROR")
    return MIRROR
