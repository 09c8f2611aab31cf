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

    folder = tmp_path_factory.mktemp("large")
    return folder, write_large_reports(folder)
