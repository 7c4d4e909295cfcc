import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("FOEFOLIO_CORPUS")
    if not folder:
        pytest.skip("FOEFOLIO_CORPUS does not name a folder of real Draw Steel data")
    return Path(folder).resolve()
