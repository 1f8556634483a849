"""Links a night to its tables: asks for each game, and takes in the news of it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.engine.game import AnyGame, HouseRules, Level
from bot.nights import people
from bot.nights.night import NIGHT, Attendance, Forfeit, GameNews, Match, Night, Pace, Seated
from bot.nights.scoring import count_game
from bot.tables.commands import Join
from bot.tables.opening import Opening
from bot.tables.public import Closing, Presence, Status, Terms
from bot.tables.table import AnyTable

RESULT_SECONDS = 8
_LONGEST_PAUSE = 60


def rules_of(game: AnyGame, pace: Pace) -> HouseRules:
    rules: HouseRules = game.short_rules().model_copy(update=game.for_a_night(pace.timer))
    return rules


def opening_of(
    night: Night, match: Match, games: Sequence[AnyGame], channel: int, salt: str
) -> Opening:
    """Describes a match's next game. The games take turns, as far as they have seats for it."""
    players = list(filter(None, map(night.player, match.members)))
    fitting = [game for game in games if game.seats[-1] >= len(players)] or games
    game = fitting[(night.rotation + match.deals) % len(fitting)]
    host, *guests = players[: game.seats[-1]]
    terms = Terms(
        NIGHT,
        note={"night": night.id, "match": match.number},
        parent_channel=night.channel,
        closed_seats=True,
        no_hints=True,
    )
    return Opening(
        night.guild,
        channel,
        host.user,
        host.name,
        game,
        rules_of(game, night.pace),
        night.pace.timer,
        wallets=False,
        computers=[Level.NORMAL] * game.seats_short(1 + len(guests)),
        salt=salt,
        handle=host.handle,
        terms=terms,
        auto_play=True,
        guests=[Join(one.user, one.name, one.handle) for one in guests],
    )


def night_of(table: AnyTable) -> int:
    """Returns the number of the night that dealt a table, or 0."""
    return table.terms.note.get("night", 0) if table.terms.feature == NIGHT else 0


def news_of(table: AnyTable) -> GameNews:
    """Reads a table. While it is in play, the news changes only when somebody comes or goes."""
    finished = table.status is Status.FINISHED

    def seated(number: int) -> Seated:
        seat = table.seats[number]
        absent = seat.presence is Presence.AWAY or number in table.given_up
        if not finished:
            return Seated(seat.user, _forfeit(table, number) if absent else None, absent)
        return Seated(
            seat.user,
            _forfeit(table, number),
            absent,
            table.places[number],
            moved=number in table.choosers,
            highlights=tuple(table.game.highlights(table.state, number).items()),
        )

    return GameNews(
        table.id,
        table.terms.note["match"],
        table.channel,
        table.game_key,
        tuple(seated(number) for number, seat in enumerate(table.seats) if not seat.level),
        table.is_open,
        # Giving up a bad hand at once is a loss too.
        counts=finished and bool(table.leavers or not table.yet_to_move),
        unreachable=table.closing is Closing.UNREACHABLE,
    )


def follow(night: Night, news: GameNews, now: float) -> Night:
    """Takes in the news of a table. To hear the same again changes nothing."""
    if news.match >= len(night.matches):
        return night
    if news.table > night.last_table:
        dealt = replace(news, seats=tuple(Seated(one.user) for one in news.seats))
        deals = night.matches[news.match].deals + 1
        night = replace(night, last_table=news.table).with_match(
            news.match, game=dealt, channel=news.channel, deals=deals, last_table=0, gains=()
        )
    match = night.matches[news.match]
    if match.game is None or match.game.table != news.table:
        return night
    pairs = list(zip(match.game.seats, news.seats, strict=True))
    for before, after in pairs:
        night = _follow_player(night, before, after, now)
    # Somebody who has been forgotten does not come back through older news.
    news = replace(
        news, seats=tuple(replace(new, user=old.user and new.user) for old, new in pairs)
    )
    return night.with_match(match.number, game=news) if news.is_open else _end(night, news, now)


def _forfeit(table: AnyTable, number: int) -> Forfeit | None:
    seat = table.seats[number]
    if number in table.given_up:
        return Forfeit.LEFT if number in table.leavers else Forfeit.REMOVED
    never_there = seat.missed and number not in table.choosers
    return Forfeit.AWAY if seat.presence is Presence.AWAY or never_there else None


def _follow_player(night: Night, before: Seated, after: Seated, now: float) -> Night:
    player = night.player(before.user)
    if player and after.forfeit is Forfeit.REMOVED:
        return people.remove(night, player.user)
    if player is None or player.attendance not in (Attendance.IN, Attendance.AWAY):
        return night
    if after.moved and not after.forfeit:
        night = night.with_player(player.user, seen_at=now)
    if (before.absent, before.forfeit) == (after.absent, after.forfeit):
        return night
    if not after.absent:
        return night.with_player(player.user, attendance=Attendance.IN) if before.absent else night
    attendance = Attendance.AWAY if after.forfeit is Forfeit.AWAY else Attendance.BREAK
    return night.with_player(player.user, attendance=attendance)


def _end(night: Night, news: GameNews, now: float) -> Night:
    """Counts a game, and says when its match gets the next."""
    if news.counts:
        night = count_game(night, night.matches[news.match], news)
    failed_deals = night.failed_deals + 1 if news.unreachable else 0
    threads = (one for one in night.threads if not (news.unreachable and one == news.channel))
    night = replace(night, failed_deals=failed_deals, threads=tuple(threads))
    pause = min(_LONGEST_PAUSE, max(RESULT_SECONDS, 2 ** min(failed_deals, 6)))
    ended_at_once = night.cut_at is not None and now >= night.cut_at
    deal_at = now if ended_at_once else now + pause
    return night.with_match(news.match, game=None, last_table=news.table, deal_at=deal_at)
