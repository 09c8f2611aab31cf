import os

import pytest

pytest.register_assert_rewrite("harness")


@pytest.fixture(scope="session")
def idioms():
    from samples import sample

    return sample("idioms")


@pytest.fixture(scope="session")
def large_reports(tmp_path_factory):
    """A folder with every report of 50,000 sites, and the warnings of that run."""
    from extremes import write_large_reports
    from harness import filled_once

    own = tmp_path_factory.getbasetemp()
    of_this_run = own.parent if "PYTEST_XDIST_WORKER" in os.environ else own
    folder = filled_once(of_this_run / "large", lambda at: (at / "warnings.txt").write_text(write_large_reports(at)))
    return folder, (folder / "warnings.txt").read_text()
