import pytest

pytest.register_assert_rewrite("harness")


@pytest.fixture(scope="session")
def idioms():
    from samples import sample

    return sample("idioms")
