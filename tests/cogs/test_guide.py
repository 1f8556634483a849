import pytest

from bot.games import GAMES
from tests.games.play import house_rules


async def test_help_names_every_command_for_players(night):
    text = (await night.ann.tap(await night.ann.slash("help", where="dm"), "Commands")).text
    commands = {command.name for command in night.env.bot.tree.get_commands()}
    lobby = {"join", "start", "computer", "unseat"}
    assert not [name for name in commands - lobby - {"admin", "help"} if f"/{name}" not in text]


@pytest.mark.parametrize("game", GAMES)
async def test_rules_fit_a_screen_and_follow_every_house_rule(night, game):
    published = await night.ann.slash("rules", where="dm", game=game)
    assert published.private and published.parts(12) and len(published.text) < 900

    for options in house_rules(GAMES[game]):
        await night.ann.slash(game, **options)
        assert (await night.bob.tap(night.board, "Rules")).text != published.text, options
        await night.ann.slash("end")


async def test_rules_with_no_table_offer_the_games(night):
    offer = await night.ann.slash("rules")
    assert "paskahousu" in (await night.ann.tap(offer, "Valepaska")).text
