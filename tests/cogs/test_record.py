import re

import pytest

from bot.storage.ratings import Skill, rate
from bot.storage.records import Result, Rival, write_results
from bot.ui.pictures.scenes import ChartScene
from tests import positions
from tests.cogs.ledgers import another_server, attached, press, walkover
from tests.night import GALLERY
from tests.nights.evenings import Evening
from tests.solo.playing import play_on


def listed(rankings):
    return [(int(at), name) for at, name in re.findall(r"`\s*(\d+)` \*\*(.+?)\*\*", rankings.text)]


async def test_before_any_game_there_is_nothing_to_show(night):
    stats, rankings = await night.ann.slash("stats"), await night.ann.slash("rankings")

    assert stats.private and "No finished games" in stats.text and not stats.parts(GALLERY)
    assert rankings.private and not listed(rankings)


async def test_stats_cover_each_game_and_chart_the_ratings(night):
    ann, bob, cat = night.players[:3]
    await walkover(night, ann, bob)
    await walkover(night, bob, ann, cat, game="valepaska")

    stats = await ann.slash("stats")

    burnout, valepaska = stats.text.split("**Valepaska**")
    assert "1 game · 1 win · 0 losses · streak 1" in burnout
    assert "0 burn-outs · biggest pot 200" in burnout
    assert "1 game · 0 wins · 1 loss · streak 0" in valepaska
    assert "0 bluffs got away with · 0 doubts called right · 1 time paskahousu" in valepaska
    up, down = (int(one.replace(",", "")) for one in re.findall(r"\*\*([\d,]+)\?\*\*", stats.text))
    (chart,) = stats.parts(GALLERY)[0]["items"]
    assert re.findall(r"from 1000 to (\d+)", chart["description"]) == [str(up), str(down)]
    assert up > 1000 > down and attached(stats)[1].startswith(b"\x89PNG")


async def test_a_record_stays_in_its_server(night):
    await walkover(night, night.ann, night.bob)
    there, ann = await another_server(night, night.ann)

    assert "No finished games" in (await ann.slash("stats", where=there)).text
    assert not listed(await ann.slash("rankings", where=there, game="burnout"))


async def test_rankings_page_and_find_me(night):
    table = await walkover(night, night.ann, night.bob)
    others = [night.add_player(f"P{number}") for number in range(22)]
    async with night.services.database.transaction() as session:
        for pair in range(11):
            first, second = others[2 * pair : 2 * pair + 2]
            results = [
                Result(one.id, one.name, at, False, False, 0, {}, (Rival(other.id, 3 - at),), True)
                for at, one, other in ((1, first, second), (2, second, first))
            ]
            await write_results(session, table, night.guild.id, "burnout", results)
    await walkover(night, night.ann, night.bob)

    rankings = await night.bob.slash("rankings")
    assert [at for at, _ in listed(rankings)] == list(range(1, 11))
    assert listed(rankings)[0] == (1, "Ann") and "You are **24th** of 24" in rankings.text
    assert "Previous" not in rankings.labels

    await night.bob.tap(rankings, "Next")
    assert [at for at, _ in listed(rankings)] == list(range(11, 21))
    await night.bob.tap(rankings, "Me")
    assert listed(rankings)[-1] == (24, "Bob") and rankings.labels == ["Previous", "Home"]
    (games,) = [part for part in rankings.controls("rankings") if "options" in part]
    await night.bob.choose(rankings, games, "leader")
    assert "Leader rankings" in rankings.text and not listed(rankings)


@pytest.mark.parametrize(("games", "first"), [(1, 0), (2, 0), (3, 1)])
async def test_the_chart_ends_at_the_number_of_games_played(night, monkeypatch, games, first):
    drawn = []
    monkeypatch.setattr("cogs.profile.CHART_GAMES", 3)
    monkeypatch.setattr(
        "bot.history.screens.profile.ChartScene",
        lambda series, honours: drawn.extend(series) or ChartScene(series, honours),
    )
    for _ in range(games):
        await walkover(night, night.ann, night.bob)
    await night.ann.slash("stats")
    assert (drawn[0].first, drawn[0].first + len(drawn[0].values) - 1) == (first, games)


async def test_stats_and_rankings_can_be_shared(night):
    await positions.leader(night, "7c", "7d 2h")
    await night.ann.slash("play", cards="7c")
    for command in ("stats", "rankings"):
        assert (await night.ann.slash(command)).private
        shared = await night.ann.slash(command, share=True)
        assert not shared.private and "Ann" in shared.text
        assert "You are" not in shared.text and not shared.parts(2, 3)


async def test_a_page_has_the_duel_with_its_reader_and_the_latest_games(night):
    ann, bob, cat = night.players[:3]
    for winner, loser in ((ann, bob), (bob, ann), (bob, ann), (bob, cat)):
        await walkover(night, winner, loser, game="leader")
    await play_on(bob, await bob.slash("daily", game="leader"))

    page = await ann.slash("stats", player=bob.member)
    assert "Against you: 2 to 1" in page.text and "provisional" in page.text
    assert "Daily streak: 1" in page.alt and "Against" not in (await bob.slash("stats")).text
    shared = await ann.tap(page, "Share")
    assert "Bob" in shared.text and not shared.private and "Against" not in shared.text

    await ann.tap(page, "Games")
    assert re.findall(r"(\w+) of 2", page.text) == ["1st", "1st", "1st", "2nd"]
    assert page.labels[:3] == ["Replay", "Replay", "Review"]
    assert len((await bob.tap(await bob.slash("stats"), "Games")).controls("replay")) == 4

    await press(ann, await ann.slash("privacy forget"), "forget")
    assert await night.services.database.run("SELECT user, rival FROM head_to_head") == [
        (bob.id, cat.id)
    ]


async def test_a_champion_has_their_titles_also_as_text(night):
    await (evening := Evening(night)).one_game(2)
    await evening.close()
    champion = next(one for one in night.players if f"{one.name} is champion" in night.board.text)
    await champion.slash("preferences", text_only=True)
    assert re.search("Nights won:.? 1 · This season:.? 1st", (await champion.slash("stats")).text)
    await champion.slash("preferences", text_only=False)

    await night.restart(down_for=40 * 86_400)
    assert "Seasons won: 1 · Nights won: 1\n" in (await champion.slash("stats")).alt


def test_a_rating_settles_in_about_a_dozen_games_of_four():
    skill, games = Skill(), 0
    while skill.is_provisional:
        skill = rate(skill, games % 4, [(skill, at) for at in range(4) if at != games % 4])
        games += 1
    assert 10 <= games <= 14
