"""Works out points: a game's, a round's, and the standings that they add up to."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from bot.engine.seats import places_by
from bot.nights.night import (
    Attendance,
    Forfeit,
    Gain,
    GameNews,
    Highlight,
    Match,
    Night,
    Player,
    Round,
    Score,
    Seated,
)

FULL_POINTS = 10
"""What beating everybody is worth, in a game or in a round."""
FINAL_FACTOR = 2


def points_for(place: int, others: Sequence[int]) -> int:
    """Returns 10 times the share of the other places that this one beats, a tie counting half.

    Halves go to the even number, so that every size of table is worth the same a head.
    """
    beaten = sum(Fraction((place < other) + (place <= other), 2) for other in others)
    return round(FULL_POINTS * beaten / len(others)) if others else 0


def count_game(night: Night, match: Match, news: GameNews) -> Night:
    """Adds a finished game to its match. Whoever forfeits it is behind all who did not."""
    places = places_by([(bool(one.forfeit), one.place) for one in news.seats])
    scores, gains = {one.user: one for one in match.scores if one.user}, []
    for at, seated in enumerate(news.seats):
        if (player := night.player(seated.user)) is None:
            continue
        rivals = [
            places[other]
            for other, one in enumerate(news.seats)
            if other != at and one.forfeit is not Forfeit.REMOVED
        ]
        points = 0 if seated.forfeit else points_for(places[at], rivals)
        gains.append(gain := Gain(player.user, points, places[at], seated.forfeit))
        score = scores.get(player.user, Score(player.user))
        scores[player.user] = replace(score, points=score.points + points, games=score.games + 1)
        night = _record(night, player, seated, gain, news.game)
    gains.sort(key=lambda gain: gain.place)
    dealt = [one.user for one in news.seats]
    resting = set(night.those(Attendance.BREAK, Attendance.AWAY))
    skipped = (user for user in scores if user in resting and user not in dealt)
    gains += (Gain(user, 0, forfeit=Forfeit.SKIPPED) for user in skipped)
    forgotten = (one for one in match.scores if not one.user)
    night = night.with_match(
        match.number, scores=(*scores.values(), *forgotten), gains=tuple(gains)
    )
    return replace(night, finished=night.finished + 1)


def with_walkovers(match: Match, games: int) -> Match:
    """Gives those who stayed at a broken match full points for the games that it has missed."""
    scores = (
        replace(one, points=one.points + one.stayed * games * FULL_POINTS, stayed=False)
        for one in match.scores
    )
    return replace(match, scores=tuple(scores))


def match_places(match: Match) -> tuple[int, ...]:
    """Returns the place of each of a match's scores."""
    return places_by([-one.points for one in match.scores])


def count_round(night: Night, round_: Round) -> Night:
    """Adds a finished round to the night's points.

    Somebody who played in several matches gets the mean of their results, game for game. Of a
    finalist's, only the top table's counts.
    """
    finalists = {score.user for match in round_.matches if match.is_top for score in match.scores}
    results: defaultdict[int, list[Gain]] = defaultdict(list)
    for match in round_.matches:
        places = match_places(match)
        for at, score in enumerate(match.scores):
            if score.user and (match.is_top or score.user not in finalists):
                points = points_for(places[at], places[:at] + places[at + 1 :])
                results[score.user] += [Gain(score.user, points, places[at])] * score.games
    factor, gains = FINAL_FACTOR if round_.is_final else 1, []
    for player in night.players:
        if own := results.get(player.user):
            points = factor * round(Fraction(sum(one.points for one in own), len(own)))
            points = points if player.games else 0
            gains.append(replace(own[-1], points=points))
            night = night.with_player(
                player.user,
                points=player.points + points,
                final_points=points if round_.is_final else 0,
                finalist=player.user in finalists,
            )
    return replace(night, last_round=tuple(gains))


def as_it_stands(night: Night) -> Night:
    """Returns a night with its final counted so far. In any other round it is as it was."""
    if night.round and night.round.is_final and any(match.scores for match in night.matches):
        return count_round(night, night.round)
    return night


def standings(night: Night) -> list[tuple[int, Player]]:
    """Lists those who have made a move, best first, each with their place."""
    members = (one for one in night.players if one.attendance is not Attendance.DEPARTED)
    ranked = sorted((one for one in members if one.games), key=_standing)
    return list(zip(places_by([_standing(one) for one in ranked]), ranked, strict=True))


def champions(night: Night) -> list[Player]:
    return [player for place, player in standings(night) if place == 1 and player.points]


def _standing(player: Player) -> tuple[bool, int, int, Fraction]:
    share = Fraction(player.game_points, player.dealt or 1)
    return not player.finalist, -player.points, -player.final_points, -share


def _record(night: Night, player: Player, seated: Seated, gain: Gain, game: str) -> Night:
    """Notes a game in a player's tallies, and among the night's highlights."""
    first = gain.place == 1 and not gain.forfeit
    run = player.run + 1 if first else 0
    for kind, score in () if gain.forfeit else seated.highlights:
        alike = [one for one in night.highlights if (one.game, one.kind) == (game, kind)]
        if all(one.score < score for one in alike):
            others = (one for one in night.highlights if one not in alike)
            night = replace(night, highlights=(*others, Highlight(game, kind, player.user, score)))
    return night.with_player(
        player.user,
        games=player.games + seated.moved,
        dealt=player.dealt + 1,
        game_points=player.game_points + gain.points,
        firsts=player.firsts + first,
        run=run,
        longest_run=max(run, player.longest_run),
    )
