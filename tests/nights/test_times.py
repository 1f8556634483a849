from datetime import date, datetime, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest
from babel.dates import format_date, format_timedelta

from bot.engine.refusal import Refusal
from bot.nights.times.labels import as_typed, describe, examples
from bot.nights.times.reading import Reading, read_time, readings
from bot.nights.times.words import TIME_WORDS
from bot.ui.language import CATALOGUES
from bot.zones import zones_like

ZONE = "Europe/Helsinki"


def at(text):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(ZONE)).timestamp()


NOW = at("2027-03-24 18:30")
"""A Wednesday. The clocks go forward on the Sunday, at 03:00."""


def read(text, now=NOW, zone=ZONE, language="en"):
    return read_time(text, now, zone, language)


def refusal_of(function, *args):
    with pytest.raises(Refusal) as refused:
        function(*args)
    return refused.value.reason, refused.value.facts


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
                "8 p.m.",
                "8.00pm",
                "tonight 8",
                "8 tonight",
                "this evening at 8:00",
                "at 8 in the evening",
                "20:00 Helsinki",
                "23:30 UTC+0530",
                "13:00 UTC−5",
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
                "2027-03-26T18:00:00Z",
                "26.3. 20.00",
                "26/3/27 8pm",
                "on Friday the 26th of March at 8pm",
                "Fri, Mar. 26, 2027, 8:00 PM",
                "8pm on 26 March",
                "this friday 20:00",
                "friday night at 8",
            )
        ),
        ("noon", "2027-03-25 12:00"),
        ("12am", "2027-03-25 00:00"),
        ("12pm", "2027-03-25 12:00"),
        ("fri midnight", "2027-03-27 00:00"),
        ("fri 24:00", "2027-03-27 00:00"),
        ("tonight 12:30", "2027-03-25 00:30"),
        ("tonight 1am", "2027-03-25 01:00"),
        ("today 8:00", "2027-03-24 20:00"),
        ("next wed 20:00", "2027-03-31 20:00"),
        ("next week fri 20:00", "2027-04-02 20:00"),
        ("4.5. 20:00", "2027-05-04 20:00"),
        ("mon 4/5 20:00", "2027-04-05 20:00"),
        ("29 feb 20:00", "2028-02-29 20:00"),
        ("2027-04-05 10:30", "2027-04-05 10:30"),
        ("in 1h30", "2027-03-24 20:00"),
        ("in 1.5 hours", "2027-03-24 20:00"),
        ("in 1 hour and 5 minutes", "2027-03-24 19:35"),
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
    assert read(text) == Reading(at(meant))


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
                "fri 20",
                "24 dec",
                "13.12.",
                "20:60",
                "24:30",
                "13am",
                "tonight 8am",
                "friday night at 1",
                "in hours",
                "in .5 hours",
                "2 hours",
                "in 2 days 20:00",
                "20:00 in 2 days",
                "20:00 Helsinki, in 2 days",
                "20:00 London",
                "20:00 UTC+25",
                "next 20:00",
                "fri 26 mar sat 20:00",
                "morgen 20:00",
                "20:00 CITY",
                "1 jan 9999 20:00",
            )
        ),
        ("sun 03:30", "clocks_change"),
        ("20:00-20:00", "bad_minutes"),
        ("13:00-05:00", "bad_minutes"),
        (f"<t:{int(NOW) + 600}>-<t:{int(NOW)}>", "bad_minutes"),
        ("<t:9999999999999>", "time_too_far"),
        ("in 400 days", "time_too_far"),
        ("x" * 101, "too_long"),
    ],
)
def test_what_has_no_sound_reading_is_refused_with_the_reason(text, reason):
    assert refusal_of(readings, text, NOW, ZONE, "en")[0] == reason


@pytest.mark.parametrize(
    ("text", "now", "first", "second"),
    [
        ("8:00", NOW, at("2027-03-24 20:00"), at("2027-03-25 08:00")),
        ("8:00", at("2027-03-24 20:30"), at("2027-03-25 08:00"), at("2027-03-25 20:00")),
        ("fri 7.30", NOW, at("2027-03-26 07:30"), at("2027-03-26 19:30")),
        ("fri 10:30", NOW, at("2027-03-26 10:30"), at("2027-03-26 22:30")),
        ("4/5 20:00", NOW, at("2027-04-05 20:00"), at("2027-05-04 20:00")),
        ("31 oct 03:30", NOW, at("2027-10-31 03:30"), at("2027-10-31 03:30") + 3600),
    ],
)
def test_two_readings_are_offered_and_neither_is_chosen(text, now, first, second):
    both = [Reading(first), Reading(second)]
    assert readings(text, now, ZONE, "en") == both
    assert refusal_of(read, text, now) == ("ambiguous_time", {"text": text, "readings": both})


@pytest.mark.parametrize(
    ("text", "start", "minutes"),
    [
        ("fri 20:00-22:00", "2027-03-26 20:00", 120),
        ("fri 20–22", "2027-03-26 20:00", 120),
        ("fri 8-10pm", "2027-03-26 20:00", 120),
        ("fri from 11 to 1pm", "2027-03-26 11:00", 120),
        ("tonight 11-1", "2027-03-24 23:00", 120),
        ("23:00 - 00:30", "2027-03-24 23:00", 90),
        ("10pm until midnight", "2027-03-24 22:00", 120),
        ("20:00-22:00 UTC-1", "2027-03-24 23:00", 120),
        ("sun 02:00-05:00", "2027-03-28 02:00", 120),
    ],
)
def test_a_span_gives_its_start_and_its_length(text, start, minutes):
    assert read(text) == Reading(at(start), minutes)


@pytest.mark.parametrize(
    ("text", "now", "meant"),
    [
        ("tonight 10:30", "2027-01-13 09:00", "2027-01-13 22:30"),
        ("tonight 00:30", "2027-01-13 21:00", "2027-01-14 00:30"),
        ("tonight 00:30", "2027-01-14 00:10", "2027-01-14 00:30"),
        ("tonight 20:00", "2027-01-14 00:10", "2027-01-14 20:00"),
        ("20:00 UTC+5:30", "2027-01-13 09:00", "2027-01-13 16:30"),
        ("в субботу в 20:00", "2027-01-13 09:00", "2027-01-16 20:00"),
        ("15.1. 20:00", "2027-01-13 09:00", "2027-01-15 20:00"),
        ("next friday 20:00", "2027-01-13 09:00", "2027-01-15 20:00"),
    ],
)
def test_times_that_general_parsers_misread(text, now, meant):
    assert read(text, at(now), language="ru") == Reading(at(meant))


def test_a_weekday_must_agree_with_its_date():
    facts = {"date": date(2027, 2, 13), "weekday": 4}
    assert refusal_of(read, "fri 13 feb 20:00", at("2027-01-13 09:00")) == ("wrong_weekday", facts)


def test_only_a_clock_time_needs_a_zone():
    assert read("in 2 hours", zone=None) == read("18:30 utc", zone=None) == Reading(NOW + 7200)
    assert refusal_of(read, "20:00", NOW, None) == ("no_time_zone", {})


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
        ("fi", "tunnin päästä", "in 1 hour"),
        ("fi", "1,5 tunnin kuluttua", "in 90 min"),
        ("fi", "puolen tunnin päästä", "in 30 min"),
        ("fi", "tänä iltana klo 8", "20:00"),
        ("fi", "ensi perjantai-iltana klo 8-10", "fri 20:00-22:00"),
        ("fi", "to 20:00 to 22:00", "thu 20:00-22:00"),
        ("tr", "bu akşam 8'de", "20:00"),
        ("tr", "cuma günü saat 20.00’de", "fri 20:00"),
        ("tr", "haftaya cuma akşam 8", "2 apr 20:00"),
        ("tr", "yarım saat sonra", "in 30 min"),
        ("ru", "через час", "in 1 hour"),
        ("ru", "через полчаса", "in 30 min"),
        ("ru", "в пятницу в 8 вечера", "fri 20:00"),
        ("ru", "во вторник с 20 до 22", "tue 20:00-22:00"),
        ("ru", "сегодня вечером в 10:30", "22:30"),
        ("ru", "завтра в 2 часа дня", "tomorrow 14:00"),
        ("de", "Freitag 20:00", "fri 20:00"),
    ],
)
def test_days_months_and_delays_in_the_readers_language(language, typed, english):
    assert read(typed, language=language) == read(english)
    assert language not in TIME_WORDS or read(typed) == read(english)


@pytest.mark.parametrize("language", CATALOGUES)
def test_every_language_has_its_words_and_its_examples_can_be_read(language):
    assert language in TIME_WORDS
    for example in examples(language):
        assert read(example, language=language).at > NOW


@pytest.mark.parametrize(
    ("text", "language", "label"),
    [
        ("fri 20:00", "en", "Friday 26 March, 20:00 Helsinki, in 2 days"),
        ("fri 20-22", "fi", "perjantai 26. maaliskuuta, 20:00–22:00 Helsinki, 2 päivän päästä"),
        ("in 1h", "tr", "24 Mart Çarşamba, 19:30 Helsinki, 60 dakika sonra"),
        ("3 jan 20:00", "ru", "понедельник, 3 января 2028, 20:00 Helsinki, через 285 дней"),
        ("31 oct 01:30 utc", "en", "Sunday 31 October 2027, 03:30 UTC+02:00, in 221 days"),
    ],
)
def test_a_label_says_a_reading_in_full(text, language, label):
    assert describe(read(text), NOW, ZONE, language) == label


CHANGES = {
    ZONE: ("2027-03-28 01:00", "2027-10-31 01:00"),
    "America/New_York": ("2027-03-14 07:00", "2027-11-07 06:00"),
    "America/Santiago": ("2027-04-04 03:00", "2027-09-05 04:00"),
    "America/St_Johns": ("2027-03-14 05:30", "2027-11-07 04:30"),
    "America/Port-au-Prince": ("2027-03-14 07:00", "2027-11-07 06:00"),
    "Australia/Lord_Howe": ("2027-04-03 15:00", "2027-10-02 15:30"),
    "Asia/Kathmandu": ("2027-12-31 18:15",),
    "UTC": ("2028-03-01 00:00",),
}
"""When each zone's clocks change, in UTC. Where they never do, a month turns."""


def moments(seed, count):
    """Yields a zone, a present and a later whole minute, half of them close to a change."""
    random = Random(seed)
    for _ in range(count):
        zone = random.choice(list(CHANGES))
        change = datetime.fromisoformat(f"{random.choice(CHANGES[zone])}Z").timestamp()
        reach = random.choice((120, 100_000))
        meant = change + 60 * random.randint(-reach, reach)
        ahead = random.uniform(1, 86_400 * random.choice((0.1, 1, 6, 366)))
        yield zone, meant - ahead, meant


def spellings(local, today, language):
    """Yields a time in each form that can say it."""
    words, ahead = TIME_WORDS[language], (local.date() - today).days
    patterns = ["d.M.y", "y-MM-dd", words.dated_pattern]
    if ahead < 330:
        patterns += ["d.M.", "d MMM", "MMMM d", "EEE d MMMM", "EEEE d.M."]
    if 0 < ahead < 7:
        patterns += ["EEE", "EEEE", "cccc"]
    days = [format_date(local, pattern, language) for pattern in patterns]
    days += [day.replace("_", " ") for day in words.days.get(ahead, "").split()]
    clocks = [f"{local.hour % 12 or 12}:{local:%M} {'am' if local.hour < 12 else 'p.m.'}"]
    if local.hour not in (10, 11):
        clocks += [f"{local:%H:%M}", f"{words.at.split()[0]} {local:%H.%M}"]
    yield from (f"{day} {clock}" for day in days for clock in clocks)


@pytest.mark.parametrize("language", TIME_WORDS)
def test_a_time_written_in_any_form_is_read_back(language):
    for zone, now, meant in moments(language, 50):
        local = datetime.fromtimestamp(meant, ZoneInfo(zone))
        twins = sorted({local.replace(fold=fold).timestamp() for fold in (0, 1)})
        expected = [Reading(one) for one in twins if now < one <= now + 366 * 86_400]
        today = datetime.fromtimestamp(now, local.tzinfo).date()
        for text in spellings(local, today, language):
            assert readings(text, now, zone, language) == expected, (text, now, zone)
        with_offset = f"{local:%Y-%m-%d %H:%M} UTC{local:%z}"
        assert read(with_offset, now, None, language) == Reading(meant)


@pytest.mark.parametrize("language", TIME_WORDS)
def test_a_delay_as_babel_writes_it_is_read_back(language):
    for unit in ("second", "minute", "hour", "day", "week"):
        for count in (1, 2, 5, 11, 21, 44):
            delay = timedelta(**{f"{unit}s": count})
            text = format_timedelta(delay, unit, 1e9, add_direction=True, locale=language)
            assert read(text, NOW + 0.5, None, language) == Reading(NOW + delay.total_seconds())


@pytest.mark.parametrize("language", TIME_WORDS)
def test_a_label_and_its_value_are_read_back_even_a_while_later(language):
    random = Random(language)
    for zone, now, meant in moments(language, 300):
        minutes = random.choice((None, 60, random.randint(10, 240)))
        reading = Reading(meant - random.choice((0, 0, int(meant - now) % 60)), minutes)
        zone = random.choice((zone, zone, zone, None))
        label = describe(reading, now, zone, language)
        assert len(label) <= 100
        for later in (now, (now + reading.at) / 2):
            assert read(label, later, zone, language) == reading, (label, later, zone)
        assert read(as_typed(reading), now, None) == reading


def test_the_label_of_every_zone_is_read_back():
    reading = Reading(at("2028-02-23 10:30") + 1, 240)
    for zone in zones_like(""):
        assert read(describe(reading, NOW, zone, "en"), zone=zone) == reading
