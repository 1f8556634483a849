from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.engine.refusal import Refusal
from bot.nights.times import next_week, read_time, season_of
from bot.ui.calendar_words import calendar_words
from bot.ui.language import CATALOGUES, speaking
from bot.ui.refusals import explain
from bot.zones import zone_named

ZONE = "Europe/Helsinki"


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(ZONE)).timestamp()


NOW = at("2027-03-24 18:30")
"""A Wednesday. The clocks go forward on the Sunday, at 03:00."""


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *(
            (text, "2027-03-24 20:00")
            for text in (
                "20:00",
                " 20.00 ",
                "8pm",
                "8 PM",
                "8:00 pm",
                "at 20:00",
                "at 20",
                "tonight 20:00",
                "wed 20:00",
                "20:00.",
                "18:00 UTC",
                "19:00+01:00",
                "20:00 UTC+2",
                "13:00 gmt-5",
                "２０:００",
            )
        ),
        *(
            (text, "2027-03-26 20:00")
            for text in (
                "fri 20:00",
                "Friday at 8pm",
                "fri at 20",
                "20:00 fri",
                "26 mar 20:00",
                "March 26 20:00",
                "26.3.2027 20:00",
                "3/26 20:00",
                "2027-03-26 20:00",
            )
        ),
        ("00:30", "2027-03-25 00:30"),
        ("09:00", "2027-03-25 09:00"),
        ("tomorrow 17:00", "2027-03-25 17:00"),
        ("wed 12:00", "2027-03-31 12:00"),
        ("mon 20:00", "2027-03-29 20:00"),
        ("tue 20:00", "2027-03-30 20:00"),
        ("3 jan 20:00", "2028-01-03 20:00"),
        ("2027-04-05 20:00", "2027-04-05 20:00"),
        *(
            (text, "2027-03-24 20:30")
            for text in ("in 2 hours", "In 2h", "in 120 minutes", "in 1 hour 60 min", "in 2:00")
        ),
        ("in an hour", "2027-03-24 19:30"),
        ("in half an hour", "2027-03-24 19:00"),
        (f"<t:{int(NOW) + 60}:F>", "2027-03-24 18:31"),
        (f"`<t:{int(NOW) + 60}>`", "2027-03-24 18:31"),
    ],
)
def test_times_as_people_type_them(text, meant):
    assert read_time(text, NOW, ZONE) == at(meant)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        *(
            (text, "time_past")
            for text in (
                "18:00",
                "wed 18:00",
                "today 12:00",
                "yesterday 20:00",
                "20 mar 20:00",
                "2020-01-01 20:00",
                "<t:5>",
                "in 0 min",
            )
        ),
        *(
            (text, "unreadable_time")
            for text in (
                "",
                "soon",
                "fri",
                "20",
                "in 2",
                "in a bit",
                "25:00",
                "20:00 CST",
                "31 feb 20:00",
                "tomorrow fri 20:00",
                "9" * 50,
            )
        ),
        ("4/5 20:00", "ambiguous_date"),
        ("8:00", "ambiguous_hour"),
        ("fri 7.30", "ambiguous_hour"),
        ("sun 03:30", "clocks_change"),
        ("31 oct 03:30", "clocks_change"),
        ("in 400 days", "time_too_far"),
        ("x" * 101, "too_long"),
    ],
)
def test_what_is_ambiguous_or_past_is_refused_with_the_reason(text, reason):
    with pytest.raises(Refusal, match=reason) as refused:
        read_time(text, NOW, ZONE)
    assert explain(refused.value).startswith("🚫")


def test_only_a_clock_time_needs_a_zone():
    assert read_time("in 2 hours", NOW, None) == read_time("18:30 utc", NOW, None) == NOW + 7200
    with pytest.raises(Refusal, match="no_time_zone"):
        read_time("20:00", NOW, None)


def test_a_week_on_is_the_same_time_on_the_clock():
    assert next_week(at("2027-03-26 20:00"), ZONE) == at("2027-04-02 20:00")
    assert next_week(at("2027-10-29 20:00"), ZONE) == at("2027-11-05 20:00")


def test_a_season_is_the_servers_own_month():
    midnight = at("2027-04-01 00:30")
    assert (season_of(midnight, ZONE), season_of(midnight, None)) == ("2027-04", "2027-03")


def test_a_zone_is_known_by_its_city():
    assert zone_named(" helsinki") == zone_named("europe/HELSINKI") == ZONE
    assert zone_named("New York") == "America/New_York" and zone_named("utc") == "UTC"
    for unknown in ("EST", "Etc/GMT+2", "../etc/passwd", "", "West"):
        with pytest.raises(Refusal, match="unknown_zone"):
            zone_named(unknown)


async def test_an_admin_sets_the_zone(night):
    assert await night.admin.suggest("admin settings", "time_zone", "helsi") == [ZONE]
    assert (await night.admin.slash("admin settings", time_zone="mars")).text.startswith("🚫")
    assert ZONE in (await night.admin.slash("admin settings", time_zone="Helsinki")).text
    assert (await night.services.guilds.settings(night.guild.id)).time_zone == ZONE


@pytest.mark.parametrize(
    ("language", "typed", "english"),
    [
        ("fi", "huomenna klo 20", "tomorrow 20:00"),
        ("tr", "yarın saat 20", "tomorrow 20:00"),
        ("ru", "завтра в 20", "tomorrow 20:00"),
        ("fi", "Perjantaina 20.00", "fri 20:00"),
        ("fi", "to 20:00", "thu 20:00"),
        ("fi", "24. joulukuuta 20:00", "24 dec 20:00"),
        ("tr", "ÇARŞAMBA 20:00", "wed 20:00"),
        ("tr", "24 aralik 20:00", "24 dec 20:00"),
        ("tr", "yarın 20:00", "tomorrow 20:00"),
        ("ru", "пт 20:00", "fri 20:00"),
        ("ru", "24 декабря 20:00", "24 dec 20:00"),
        ("fi", "2 tunnin paasta.", "in 2 hours"),
        ("tr", "90 DAKİKA SONRA", "in 90 min"),
        ("ru", "Через 5 часов", "in 5 hours"),
        ("ru", "tomorrow 20:00", "tomorrow 20:00"),
    ],
)
def test_days_months_and_delays_in_the_readers_language(monkeypatch, language, typed, english):
    monkeypatch.setitem(CATALOGUES, language, CATALOGUES.get(language, CATALOGUES["en"]))
    with speaking(language):
        words = calendar_words()
    assert read_time(typed, 1.79e9, "UTC", words) == read_time(english, 1.79e9, "UTC")
