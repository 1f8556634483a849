import pytest

from tests.nights.evenings import Evening


@pytest.fixture
def evening(night):
    return Evening(night)
