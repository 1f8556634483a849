from tests.club import club_in


async def test_a_process_deals_by_its_seed_and_not_the_same_again_after_a_restart(tmp_path):
    async def deal(club):
        return club.table(await club.dealt()).state

    async with club_in(tmp_path / "first") as club:
        first = await deal(club)
        await club.bot.kill()
        await club.start()
        assert await deal(club) != first
    async with club_in(tmp_path / "again") as club:
        assert await deal(club) == first
