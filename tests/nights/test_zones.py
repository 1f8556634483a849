"""Finding a time zone by the name that an admin types."""

import pytest

from bot.engine.refusal import Refusal
from bot.zones import zone_named, zones_like

ZONE = "Europe/Helsinki"


def suggested(text):
    with pytest.raises(Refusal, match="unknown_zone") as refused:
        zone_named(text)
    return refused.value.facts["suggestions"]


def test_a_zone_is_known_by_its_city():
    assert zone_named(" helsinki") == zone_named("europe/HELSINKI") == ZONE
    assert zone_named("New York") == "America/New_York" and zone_named("utc") == "UTC"
    for unknown in ("EST", "Etc/GMT+2", "../etc/passwd", "", "West"):
        with pytest.raises(Refusal, match="unknown_zone"):
            zone_named(unknown)


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        ("İstanbul", "Europe/Istanbul"),
        ("ıstanbul", "Europe/Istanbul"),
        ("SÃO PAULO", "America/Sao_Paulo"),
        ("St. John's", "America/St_Johns"),
        ("port au prince", "America/Port-au-Prince"),
    ],
)
def test_a_city_is_found_with_or_without_accents(text, zone):
    assert zone_named(text) == zone and zone in zones_like(text)


def test_an_unknown_zone_is_refused_with_the_nearest():
    for text in ("Helsinky", "Europe/Helsnki", "Хельсинки"):
        assert suggested(text)[0] == zones_like(text)[0] == ZONE
    assert suggested("West") == ["Australia/West", "Brazil/West"]
    assert zone_named("Finland") == ZONE and suggested("Canada")
    assert suggested("?") == []


async def test_an_admin_sets_the_zone(night):
    assert await night.admin.suggest("admin settings", "time_zone", "helsi") == [ZONE]
    assert (await night.admin.slash("admin settings", time_zone="mars")).text.startswith("🚫")
    settings = await night.admin.slash("admin settings", time_zone="Helsinki")
    assert "Time zone: Helsinki" in settings.labels
    assert (await night.services.guilds.settings(night.guild.id)).time_zone == ZONE
