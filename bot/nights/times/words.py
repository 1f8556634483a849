"""What times are called in each language. Babel knows the names of days and months."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from bot.durations import DAY, HOUR, MINUTE, WEEK

Rows = Mapping[float, str]
"""For each number, its spellings."""


@dataclass(frozen=True, slots=True)
class TimeWords:
    """One language's words for days, clock times and delays.

    Spellings have spaces between them, and `_` within a phrase. Accents and case are free.
    """

    locale: str
    date_pattern: str
    """How a label writes a date, for Babel."""
    dated_pattern: str
    """The same with its year."""
    examples: tuple[str, ...]

    days: Rows
    """The days that are so many from today."""
    tonight: str
    coming: str
    """Before a weekday: the first after today."""
    next_week: str
    """Before a weekday: the one in the next calendar week."""

    at: str
    """Before a clock time. It makes a bare number an hour."""
    hours: Rows
    """The hours that have names."""
    morning: str
    evening: str

    units: Rows
    """The seconds in each unit that follows a count."""
    counts: Rows
    and_: str
    lengths: Rows = field(default_factory=dict)
    """The seconds in each length that needs no count."""
    before_delay: str = ""
    after_delay: str = ""

    weekdays: Rows = field(default_factory=dict)
    """The forms that Babel lacks. Monday is 0."""
    months: Rows = field(default_factory=dict)
    """The forms that Babel lacks."""
    before_day: str = ""
    after_day: str = ""
    before_month: str = ""
    ordinal: str = ""
    after_clock: str = ""
    afternoon: str = ""
    until: str = ""


ENGLISH = TimeWords(
    locale="en", date_pattern="EEEE d MMMM", dated_pattern="EEEE d MMMM y",
    examples=("20:00", "tomorrow 8pm", "fri 20:00-22:00", "24 dec 20:00", "in 2 hours"),
    days={-1: "yesterday", 0: "today", 1: "tomorrow", 2: "day_after_tomorrow"},
    tonight="tonight this_evening", coming="next", next_week="next_week next_week_on",
    weekdays={1: "tues", 2: "weds", 3: "thur thurs"}, months={9: "sept"},
    before_day="on this the on_the", before_month="of", ordinal="st nd rd th",
    at="at from", after_clock="o'clock", hours={12: "noon midday", 24: "midnight"},
    morning="am a.m. morning in_the_morning", afternoon="pm p.m. afternoon in_the_afternoon",
    evening="evening night in_the_evening at_night", until="- to until till",
    before_delay="in", and_="and",
    units={
        1: "s sec secs second seconds", MINUTE: "m min mins minute minutes",
        HOUR: "h hr hrs hour hours", DAY: "d day days", WEEK: "w wk wks week weeks",
    },
    counts={0.5: "half_an half_a", 1: "a an one", 2: "two", 3: "three", 4: "four", 5: "five"},
)  # fmt: skip

_FINNISH = TimeWords(
    locale="fi", date_pattern="cccc d. MMMM", dated_pattern="cccc d. MMMM y",
    examples=("20:00", "huomenna klo 20", "pe 20-22", "24.12. 20:00", "2 tunnin päästä"),
    days={-1: "eilen", 0: "tänään", 1: "huomenna", 2: "ylihuomenna"},
    tonight="tänä_iltana tänä_yönä ensi_yönä", coming="ensi", next_week="ensi_viikon ensi_viikolla",
    before_day="tänä",
    at="klo kello", hours={12: "keskipäivällä", 24: "keskiyöllä"},
    morning="aamulla aamupäivällä", afternoon="iltapäivällä", evening="illalla iltana -iltana",
    after_delay="päästä kuluttua", and_="ja",
    units={1: "sekunnin", MINUTE: "minuutin", HOUR: "t tunnin", DAY: "päivän", WEEK: "viikon"},
    counts={
        0.5: "puolen", 1: "yhden", 1.5: "puolentoista", 2: "kahden", 3: "kolmen", 4: "neljän",
        5: "viiden",
    },
    lengths={MINUTE: "minuutin", 15 * MINUTE: "vartin", HOUR: "tunnin", WEEK: "viikon"},
)  # fmt: skip

_RUSSIAN = TimeWords(
    locale="ru", date_pattern="EEEE, d MMMM", dated_pattern="EEEE, d MMMM y",
    examples=("20:00", "завтра в 20", "пт 20:00-22:00", "24 декабря 20:00", "через 2 часа"),
    days={-1: "вчера", 0: "сегодня", 1: "завтра", 2: "послезавтра"},
    tonight="сегодня_ночью этим_вечером", coming="ближайший ближайшую ближайшее",
    next_week="следующий следующую следующее",
    weekdays={2: "среду", 4: "пятницу", 5: "субботу"}, months={2: "фев", 9: "сен", 11: "ноя"},
    before_day="в во в_этот в_эту в_это", after_day="г года", ordinal="го -го",
    at="в с", after_clock="ч час часа часов", hours={12: "полдень", 24: "полночь"},
    morning="утра утром", afternoon="дня днём", evening="вечера вечером", until="до",
    before_delay="через", and_="и",
    units={
        1: "сек секунду секунды секунд", MINUTE: "м мин минуту минуты минут",
        HOUR: "ч час часа часов", DAY: "день дня дней", WEEK: "неделю недели недель",
    },
    counts={
        1: "один одну", 1.5: "полтора полторы", 2: "два две", 3: "три", 4: "четыре", 5: "пять",
    },
    lengths={MINUTE: "минуту", 30 * MINUTE: "полчаса", HOUR: "час", DAY: "день", WEEK: "неделю"},
)  # fmt: skip

_TURKISH = TimeWords(
    locale="tr", date_pattern="d MMMM EEEE", dated_pattern="d MMMM y EEEE",
    examples=("20:00", "bu akşam 8", "cuma 20:00-22:00", "24 aralık 20:00", "2 saat sonra"),
    days={-1: "dün", 0: "bugün", 1: "yarın", 2: "yarından_sonra"},
    tonight="bu_akşam bu_gece", coming="gelecek önümüzdeki", next_week="haftaya gelecek_hafta",
    before_day="bu", after_day="günü",
    at="saat", after_clock="'de 'da 'te 'ta", hours={12: "öğlen", 24: "gece_yarısı"},
    morning="sabah sabahı", afternoon="öğleden_sonra", evening="akşam akşamı gece gecesi",
    after_delay="sonra", and_="ve",
    units={1: "sn saniye", MINUTE: "dk dakika", HOUR: "sa saat", DAY: "gün", WEEK: "hafta"},
    counts={0.5: "yarım", 1: "bir", 1.5: "bir_buçuk", 2: "iki", 3: "üç", 4: "dört", 5: "beş"},
)  # fmt: skip

TIME_WORDS = {words.locale: words for words in (ENGLISH, _FINNISH, _RUSSIAN, _TURKISH)}
