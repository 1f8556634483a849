"""The routes of the application's own emojis."""

import base64
import io
import re

from PIL import Image

from . import payloads
from .errors import ApiError, Json, require
from .request import Request, Route
from .world import World

_NAME = re.compile(r"\w{2,32}", re.ASCII)
_DATA_URI = re.compile(r"data:image/(?:png|jpeg|gif|webp|avif);base64,(.*)")
_MOST_EMOJIS = 2000
_MOST_BYTES = 256 * 1024


class EmojiRoutes:
    def __init__(self, world: World) -> None:
        self._world = world

    def routes(self) -> list[Route]:
        return [
            Route("GET", "/applications/{application}/emojis", self._list),
            Route("POST", "/applications/{application}/emojis", self._create),
            Route("DELETE", "/applications/{application}/emojis/{emoji}", self._delete),
        ]

    def _list(self, _: Request) -> Json:
        world = self._world
        return {"items": [payloads.emoji(each, world.bot) for each in world.emojis.values()]}

    def _create(self, request: Request) -> Json:
        emojis, given = self._world.emojis, request.body.json
        name = given.get("name") or ""
        require(_NAME.fullmatch(name), "name", "Must be 2 to 32 letters, digits or underscores.")
        require(all(each.name != name for each in emojis.values()), "name", "Already taken.")
        image = _image(given.get("image") or "")
        if len(emojis) >= _MOST_EMOJIS:
            raise ApiError(30008)
        return payloads.emoji(self._world.add_emoji(name, image), self._world.bot)

    def _delete(self, request: Request) -> None:
        emoji = self._world.emojis.pop(int(request.ids["emoji"]), None)
        if not emoji:
            raise ApiError(10014)


def _image(uri: str) -> bytes:
    match = _DATA_URI.fullmatch(uri)
    data = base64.b64decode(match[1]) if match else b""
    if len(data) > _MOST_BYTES:
        raise ApiError(status=400, message="File cannot be larger than 256.0 kb.")
    try:
        Image.open(io.BytesIO(data)).load()
    except OSError:
        require(False, "image", "Invalid image data")
    return data
