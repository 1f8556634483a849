"""What a night makes of news from its tables: who is free, who is on a break, who has scored."""

from dataclasses import replace

from bot.nights.night import Attendance, Night
from bot.nights.scoring import scored
from bot.nights.sitting import Sitter, Sitting

LEAVERS_PAUSE = 120
"""Giving up a lost game must not be a quick way to the next."""
_TABLES_REMEMBERED = 3


def follow(night: Night, news: Sitting, now: float) -> Night:
    known = next((one for one in night.sittings if one.table == news.table), None)
    if known is None:
        if news.table <= night.last_table:
            return night
        known = replace(news, sitters=tuple(Sitter(one.user) for one in news.sitters))
        night = _dealt(night, known, now)

    sitters = tuple(map(_as_settled, known.sitters, news.sitters))
    news = replace(news, sitters=sitters)
    for before, after in zip(known.sitters, sitters, strict=True):
        night = _follow_player(night, before, after, now)
    if news.is_open:
        sittings = tuple(news if one.table == news.table else one for one in night.sittings)
        return replace(
            night, sittings=sittings, failed_deals=0 if news.has_moves else night.failed_deals
        )
    return _ended(night, news, now)


def lose_thread(night: Night, thread: int) -> Night:
    return replace(night, threads=tuple(one for one in night.threads if one != thread))


def _dealt(night: Night, sitting: Sitting, now: float) -> Night:
    for player in filter(None, map(night.player, sitting.holding)):
        recent = (*player.recent, (sitting.table, sitting.game))[-_TABLES_REMEMBERED:]
        night = night.with_player(player.user, recent=recent)
    return replace(
        night,
        sittings=(*night.sittings, sitting),
        last_table=sitting.table,
        deals=night.deals + 1,
        dealt_at=now,
    )


def _as_settled(before: Sitter, after: Sitter) -> Sitter:
    """Coming back once a computer has played the hand out is too late."""
    away = after.away if before.holds_cards else before.away
    return replace(after, user=before.user and after.user, away=away)


def _follow_player(night: Night, before: Sitter, after: Sitter, now: float) -> Night:
    if not before.holds_cards or before == after or not (player := night.player(after.user)):
        return night
    attendance, free_since = player.attendance, player.free_since
    if attendance in (Attendance.IN, Attendance.AWAY):
        if after.left:
            attendance = Attendance.BREAK
        elif after.away != before.away:
            attendance = Attendance.AWAY if after.away else Attendance.IN
    if not after.holds_cards:
        free_since = now + LEAVERS_PAUSE * after.left
    return night.with_player(player.user, attendance=attendance, free_since=free_since)


def _ended(night: Night, sitting: Sitting, now: float) -> Night:
    night = replace(
        night, sittings=tuple(one for one in night.sittings if one.table != sitting.table)
    )
    for leaver in filter(None, map(night.player, sitting.bound)):
        night = night.with_player(leaver.user, free_since=max(now, leaver.free_since))
    if sitting.unreachable:
        failed_deals = night.failed_deals + (not sitting.has_moves)
        night = replace(lose_thread(night, sitting.thread), failed_deals=failed_deals)
    return scored(night, sitting)
