import os

import pytest

pytest.register_assert_rewrite("harness", "browsing")

from browsing import browser, visit  # noqa: E402, F401


@pytest.fixture(scope="session")
def idioms():
    from samples import sample

    return sample("idioms")


def folder_of_run(tmp_path_factory):
    """The same for all test processes."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if "PYTEST_XDIST_WORKER" in os.environ else own


@pytest.fixture(scope="session")
def plugin_repository(tmp_path_factory):
    from harness import filled_once
    from plugins import install_plugins

    return filled_once(folder_of_run(tmp_path_factory) / "repository", install_plugins)


@pytest.fixture(scope="session")
def large_reports(tmp_path_factory):
    """A folder with every report of 50,000 sites, and the warnings of that run."""
    from extremes import write_large_reports
    from harness import filled_once

    of_this_run = folder_of_run(tmp_path_factory)
    folder = filled_once(of_this_run / "large", lambda at: (at / "warnings.txt").write_text(write_large_reports(at)))
    return folder, (folder / "warnings.txt").read_text()
