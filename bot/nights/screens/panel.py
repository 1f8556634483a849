"""Draws a player's one panel for the night whenever it is not a hand, and dresses it when it is."""

from bot.nights import rounds
from bot.nights.night import Attendance, Forfeit, Gain, Match, Night, Round
from bot.nights.scoring import as_it_stands, champions, match_places, standings
from bot.nights.screens.champion import podium
from bot.nights.screens.ranking import ranking_picture
from bot.nights.screens.words import (
    ACCENT,
    Names,
    gain_in_words,
    how_points_work,
    night_button,
    points_in_words,
    round_in_words,
)
from bot.tables.public import AnyPublicTable, Status
from bot.ui.language import N_, _
from bot.ui.presenter import AnyPresenter
from bot.ui.screen import BLUE, GREEN, Block, Button, Buttons, Link, Screen, buttons, screen
from bot.ui.screens.extras import Extras
from bot.ui.screens.table import replay_button, review_button
from bot.ui.text import dotted, heading, listed, moment, ordinal, small, when

_OWN_FORFEITS = {
    Forfeit.LEFT: N_("You left this game, so it is worth 0."),
    Forfeit.AWAY: N_("You were away, so this game is worth 0."),
    Forfeit.REMOVED: N_("You were taken out of this game, so it is worth 0."),
    Forfeit.SKIPPED: N_("You were on a break, so this game is worth 0."),
}
_NO_POINTS = N_("This game earns no points: it was called off, or not everybody had a turn.")
_FORFEITS = {
    Forfeit.LEFT: N_("left the game"),
    Forfeit.AWAY: N_("away"),
    Forfeit.REMOVED: N_("removed by a moderator"),
    Forfeit.SKIPPED: N_("on a break"),
}


def game_extras(
    night: Night, table: AnyPublicTable, presenter: AnyPresenter, user: int, names: Names
) -> Extras:
    """Returns what a night adds to one of its games, for a player or for 0 the board."""
    match = next((one for one in night.matches if one.last_table == table.id), None)
    ending: tuple[Block, ...] | None = None
    if match and user:
        review = review_button(table, presenter) if table.status is Status.FINISHED else None
        ending = _own_gain(match, user), small(_standing(night, user)), _ways(night, review)
    elif table.status is Status.FINISHED:
        looking_back = buttons(replay_button(table), review_button(table, presenter))
        ending = _gains(match, names) if match else "", looking_back
    return Extras(
        caption=round_in_words(night.round) if night.round else "",
        ending=ending,
        invitation=_("This is a game night's table. `/night join` gets you dealt in."),
        leave_question=_("**Leave this game?** It is then worth 0, and you go on a break."),
    )


def draw_between(night: Night, user: int, names: Names, watched: Screen | None) -> Screen:
    """Draws the panel of somebody who holds no cards. `watched` is a game that is in play."""
    player, match = night.player(user), night.match_of(user)
    if not night.is_open:
        return _draw_farewell(night, user, names)
    if not (player and player.attendance is Attendance.IN):
        back = night_button(_("I'm back"), "night_join", night, GREEN)
        resting = player and player.is_present
        title = _("☕ You are on a break") if resting else _("You have left the night")
        if is_removed := user in night.removed:
            title = _("You were taken out of this night")
        standing, picture = _standing(night, user), ranking_picture(night, names, user)
        way_back = buttons(None if night.closing or is_removed else back)
        return screen(heading(title), picture, small(standing), way_back)
    if night.round and match and not match.deals:
        return _draw_new_round(night, night.round, match, user, names)
    outlook, standing = _outlook(night, match, user), small(_standing(night, user))
    if watched is None:
        picture = ranking_picture(night, names, user)
        return screen(heading(outlook), picture, standing, _ways(night), accent=ACCENT)
    shown = (block for block in watched.blocks if not isinstance(block, Buttons))
    refresh = night_button(_("Refresh"), "night_hand", night)
    return screen(f"**{outlook}**", *shown, standing, _ways(night, refresh))


def draw_welcome(night: Night, user: int, by_dm: bool, lesson: str | None) -> Screen:
    """Answers Join. `lesson` is the key of a game to offer one for."""
    if user in night.those(Attendance.SIGNED_UP):
        words = _(
            "✅ You're signed up. I'll call you {when}, and **Join** then deals you in.",
            when=when(night.starts_at),
        )
    elif night.is_running:
        words = _("✅ You're in.")
        if _is_shut_out(night, user):
            words = _("✅ You're in, but the final is full. You get the first seat that is free.")
    else:
        words = _("✅ You're in. It begins {when}.", when=when(night.starts_at))
    hands = _("Your hands come by DM, in one message for the whole night.") if by_dm else ""
    return screen(
        words,
        hands,
        small(how_points_work(), _("At a night, a move that is your only one makes itself.")),
        _("New to these games? A private lesson takes two minutes.") if lesson else "",
        buttons(
            night_button(_("Play here, with no DM"), "night_no_dms", night) if by_dm else None,
            night_button(_("Teach me"), "night_learn", night, BLUE, lesson) if lesson else None,
        ),
    )


def _draw_new_round(night: Night, round_: Round, match: Match, user: int, names: Names) -> Screen:
    company = listed([names(one) for one in match.members if one != user and one in names.labels])
    title, seat = f"🃏 {round_in_words(round_)}", _("You sit with {names}.", names=company)
    if round_.is_final_of_several:
        title = _("🔥 The final: double points")
    if match.is_top:
        seat = _("You play for the title, with {names}.", names=company)
    before = ""
    if last := next((gain for gain in night.last_round if gain.user == user), None):
        words = N_("Last round you came {place} at your table: **{points}**")
        before = _(words, place=ordinal(last.place), points=gain_in_words(last.points))
    return screen(
        heading(title),
        ranking_picture(night, names, user),
        before,
        seat,
        small(
            _("Table 1 takes the top places.") if round_.matches[0].is_top else "",
            _("The cards come {when}.", when=when(match.deal_at)),
        ),
        _ways(night),
        accent=ACCENT,
    )


def _draw_farewell(night: Night, user: int, names: Names) -> Screen:
    address = f"https://discord.com/channels/{night.guild}/{night.channel}"
    to_channel = buttons(Link(_("Standings"), address))
    title = _("The night is over")
    if not champions(night):
        return screen(heading(title), to_channel, accent=ACCENT)
    place = next((place for place, one in standings(night) if one.user == user), None)
    if place == 1:
        title = _("🏆 You are champion!")
    elif place:
        title = _("You came {place} tonight", place=ordinal(place))
    return screen(heading(title), podium(night, names), to_channel, accent=ACCENT)


def _is_shut_out(night: Night, user: int) -> bool:
    """Says whether somebody waits for a seat with no other round to come."""
    round_ = night.round
    return bool(round_ and round_.is_final and night.seated and user in rounds.waiting(night))


def _outlook(night: Night, match: Match | None, user: int) -> str:
    """Says what somebody who holds no cards is waiting for."""
    if (round_ := night.round) is None or not night.seated:
        at = None if round_ else rounds.gathered_at(night)
        return _("The cards come {when}.", when=when(at)) if at else _("Waiting for one more")
    if match and (match.game or (match.last_table and match.deal_at < round_.last_call)):
        return _("You sit in for the next game")
    if match and match.deal_at < round_.last_call:
        return _("Your next game is coming")
    if _is_shut_out(night, user):
        return _("The final is full, so you watch")
    last = round_.is_final or night.closing
    if len(night.seated) == 1:
        return _("The last game is on") if last else _("You are seated for the next round")
    at = rounds.cut_at(night, round_)
    if last:
        return _("The champion is named by {time}, {when}", time=moment(at, "t"), when=when(at))
    return _("Next round by {time}, {when}", time=moment(at, "t"), when=when(at))


def _ways(night: Night, *first: Button | None) -> Buttons:
    rest = None if night.closing else night_button(_("Break"), "night_break", night)
    return buttons(*first, rest, night_button(_("Standings"), "night_standings", night))


def _standing(night: Night, user: int) -> str:
    ranked = standings(as_it_stands(night)) if night.rounds_played else []
    own = ""
    for place, one in ranked:
        if one.user == user:
            points = points_in_words(one.points)
            own = _("{place} tonight, with {points}", place=ordinal(place), points=points)
    return dotted(round_in_words(night.round) if night.round else "", own)


def _own_gain(match: Match, user: int) -> str:
    if (gain := next((one for one in match.gains if one.user == user), None)) is None:
        return _(_NO_POINTS)
    if gain.forfeit:
        return _(_OWN_FORFEITS[gain.forfeit])
    at = [score.user for score in match.scores].index(user)
    return _(
        "**{gain}** · {place} in this round, with {total}",
        gain=gain_in_words(gain.points),
        place=ordinal(match_places(match)[at]),
        total=match.scores[at].points,
    )


def _gains(match: Match, names: Names) -> str:
    def told(gain: Gain) -> str:
        why = f" ({_(_FORFEITS[gain.forfeit])})" if gain.forfeit else ""
        return f"{names(gain.user)} **{gain_in_words(gain.points)}**{why}"

    known = (gain for gain in match.gains if gain.user in names.labels)
    return dotted(*map(told, known)) or _(_NO_POINTS)
