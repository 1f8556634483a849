"""A night under Discord's rate limits. CARDNIGHT_TEST_NIGHT=200 makes it a full house."""

import asyncio
import os
from collections import Counter

from benchmarks.measure import percentile
from tests.club import PATIENCE, club_in
from tests.nights.crowd import Crowd

PEOPLE = int(os.environ.get("CARDNIGHT_TEST_NIGHT", "7"))
THINK, PLAY_SECONDS = (3, 110) if PEOPLE > 20 else (0.1, 2)


async def test_a_night_stays_inside_the_limits(tmp_path):
    async with club_in(tmp_path, rate_limits=True, latency=0.02) as club:
        crowd, taps = Crowd(club, PEOPLE, lambda random: random.uniform(0.5, 1.5) * THINK), []
        crowd.on_tap, traffic = taps.append, club.discord.traffic
        playing, loop = asyncio.create_task(crowd.play()), asyncio.get_running_loop()
        began = loop.time()
        taps += await crowd.gather()
        await club.discord.until(
            lambda: sum(bool(one._table) for one in crowd.players) >= PEOPLE - 2, 3 * PATIENCE
        )
        seated = loop.time() - began
        await asyncio.sleep(PLAY_SECONDS)
        night = crowd.saved
        await crowd.end(at_once=True)
        playing.cancel()
        tables = crowd.audit()

    assert traffic.global_429s == 0 and traffic.refused == traffic.all_429s
    assert traffic.toward_ban <= PEOPLE and "Traceback" not in club.bot.output
    answered = [tap.latency for tap in taps if tap.latency is not None]
    busiest = max(Counter(int(one.at) for one in traffic.calls if one.counts_globally).values())
    print(
        f"{PEOPLE} people, seated in {seated:.0f} s: {night.finished} games counted in "
        f"{len(night.threads)} threads, {len(tables)} results, {len(answered)} of {len(taps)} taps "
        f"answered, 99% within {percentile(answered, 99):.2f} s and all within "
        f"{max(answered):.2f} s; at most {busiest} requests a second, "
        f"{traffic.all_429s} of them refused with a 429"
    )
