"""Two months of a club, with restarts, a change of the clocks and a skipped week."""

import re
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.nights.rounds import LONGEST_GATHERING
from tests.solo.playing import play_on

HELSINKI = ZoneInfo("Europe/Helsinki")
KINDS = {
    "reminder": "begins at",
    "champion": "is champion!",
    "shared title": "share the title",
    "too few": "Too few came",
    "skipped": "was skipped",
    "crowning": "👑",
    "morning": "☀️",
    "plan": "Every week",
}


def day(month, date, hour=0, minute=0):
    return datetime(2026, month, date, hour, minute, tzinfo=HELSINKI)


class Channel:
    """Reads what is posted, as somebody does who looks in now and then."""

    def __init__(self, night):
        self._night, self._read, self.saw = night, set(), []

    async def until(self, moment, down=False):
        seconds = moment.timestamp() - self._night.now
        await (self._night.restart(down_for=seconds) if down else self._night.wait(seconds))
        self.read()

    def read(self):
        for seen in self._night.messages():
            kind = next((kind for kind, words in KINDS.items() if words in seen.text), None)
            if kind and seen.id not in self._read:
                self._read.add(seen.id)
                at = datetime.fromisoformat(seen.stored.timestamp).astimezone(HELSINKI)
                self.saw.append((kind.replace("shared title", "champion"), at, seen))

    def times(self, kind):
        return [f"{at:%d.%m. %H:%M}" for seen, at, _ in self.saw if seen == kind]

    def all(self, kind):
        return [message for seen, _, message in self.saw if seen == kind]


@pytest.mark.long
async def test_what_the_channel_saw_in_two_months(night, evening):
    channel, admin = Channel(night), night.admin
    ann, bob, cat, dan = night.players[:4]
    await channel.until(day(3, 2, 12), down=True)
    role = night.guild.create_role("Cards")
    settings = await admin.slash("admin settings", time_zone="Helsinki")
    roles, channels = (await admin.tap(settings, "Reminders")).controls("club")
    await admin.choose(settings, roles, role)
    await admin.choose(settings, channels, night.channel)
    await admin.slash("night start", at="fri 20:00", weekly=True, minutes=10, game="leader")
    for player in (ann, bob, cat, dan):
        await player.tap(evening.shown[-1], "Every week")

    async def friday(date, players=(ann, bob, cat)):
        await channel.until(date + timedelta(hours=19, minutes=50))
        await night.restart()
        for player in players:
            await player.tap(evening.shown[-1], "Join")
        await channel.until(date + timedelta(hours=20, seconds=LONGEST_GATHERING))
        if evening.tables:
            await evening.finish_game()
            await admin.slash("night end")
        await channel.until(date + timedelta(hours=21))

    await channel.until(day(3, 3, 10))
    await play_on(ann, await ann.slash("daily", game="leader"))
    await channel.until(day(3, 5, 10), down=True)
    await play_on(ann, panel := await ann.slash("daily", game="leader"))
    assert "🔥 2 days" in panel.text
    await friday(day(3, 6))
    await friday(day(3, 13))
    await admin.tap(await admin.slash("night end"), "Skip that week")
    await friday(day(3, 27))
    await channel.until(day(4, 1, 6), down=True)
    await night.restart()
    await friday(day(4, 3), players=[ann])
    await friday(day(4, 10))
    await channel.until(day(4, 18), down=True)
    await friday(day(4, 24))
    await channel.until(day(5, 1, 12))

    fridays = ["06.03.", "13.03.", "27.03.", "03.04.", "10.04.", "24.04."]
    assert channel.times("reminder") == [f"{date} 19:45" for date in fridays]
    regulars = [
        sorted(map(int, re.findall(r"<@(\d+)>", one.text))) for one in channel.all("reminder")
    ]
    assert regulars == [[ann.id, bob.id, cat.id, dan.id]] * 4 + [[ann.id, bob.id, cat.id]] * 2
    assert all(f"<@&{role.id}>" in one.text for one in channel.all("reminder"))
    assert [time[:6] for time in channel.times("champion")] == [*fridays[:3], *fridays[4:]]
    assert channel.times("too few") == ["03.04. 20:08"] and channel.times("skipped") == [
        "18.04. 00:00"
    ]
    assert channel.times("crowning") == ["01.04. 06:01", "01.05. 00:00"]
    mornings = [
        "02.03. 12:00",
        "03.03. 09:00",
        "05.03. 10:00",
        *(f"0{n}.03. 09:00" for n in (6, 7, 8)),
    ]
    assert channel.times("morning") == mornings
    assert (
        "🥇 **Ann**" in (post := channel.all("morning")[3]).text and "2 days in a row" in post.text
    )
    assert not any(
        one.stored.ping_user_ids for one in channel.all("morning") + channel.all("crowning")
    )

    march = channel.all("crowning")[0]
    season = await dan.tap(march, "Seasons")
    assert "March 2026" in season.text and season.alt.splitlines()[1] == march.alt.splitlines()[1]
    await dan.choose(season, season.controls("season")[0], "2026-04")
    assert not (shared := await dan.tap(season, "Share")).private and "April 2026" in shared.text
