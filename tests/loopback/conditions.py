"""Which calls a fault strikes: `faults.fail(*ANY_ROUTE, code=400001, when=with_upload)`."""

import re

from .components import emojis_on
from .errors import Json
from .faults import Condition
from .model import TEXT, Channel, Guild, walk
from .request import Request

ANY_ROUTE = ("*", "*")
CALLBACKS = ("POST", "/interactions/*")
TOKEN_ROUTES = ("*", "/webhooks/*")
CHANNEL_ROUTES = ("*", "/channels/*")
DM_OPENING = ("POST", "/users/@me/channels")

_EMOJI_IN_TEXT = re.compile(r"<a?:\w+:\d+>")


def with_upload(request: Request) -> bool:
    return bool(request.body.uploads)


def with_components(request: Request) -> bool:
    return bool(_components(request))


def with_emoji(request: Request) -> bool:
    """An application's emoji, on a control or in the text. Unicode's do not count."""
    on_control = any(emoji.get("id") for _, emoji in emojis_on(_components(request)))
    return on_control or bool(_EMOJI_IN_TEXT.search(_text(request)))


def saying(words: str) -> Condition:
    return lambda request: words in _text(request)


def within(place: Guild | Channel) -> Condition:
    """A call about this server or channel, whether through the bot's token or an interaction's."""
    return lambda request: bool(request.place) and place in (request.place, request.place.guild)


def _message(request: Request) -> Json:
    given = request.body.json
    return (given.get("data") or given) if isinstance(given, dict) else {}


def _components(request: Request) -> list[Json]:
    return _message(request).get("components") or []


def _text(request: Request) -> str:
    displays = (part["content"] for part in walk(_components(request)) if part["type"] == TEXT)
    return "\n".join([_message(request).get("content") or "", *displays])
