import pytest

from bot.hosting.login import pause_before_login

DAY = 86_400


def pause(remaining, seconds_left, shards=1):
    logins = {"total": 1000, "remaining": remaining, "reset_after": seconds_left * 1000}
    return pause_before_login(logins, shards)


def test_ordinary_restarts_do_not_wait():
    assert pause(1000, DAY) == pause(500, DAY) == 0


@pytest.mark.parametrize("shards", [1, 2, 16])
def test_a_bot_that_restarts_every_second_has_logins_left_when_the_day_ends(shards):
    now, remaining = 0, 1000
    while (now := now + 1 + pause(remaining, DAY - now, shards)) < DAY:
        remaining -= shards
    assert 50 <= remaining < 50 + 2 * shards
