"""What the browser is sent: SimCord's page with our own style and script added, and pictures."""

from importlib.resources import files
from typing import Any

from simcord.preview._media import MediaInfo, MediaWorker, _process_media
from simcord.preview._server import PreviewServer

_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}


class DressedServer(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if name := _ADDITIONS.get(request.path):
            response.text += files(__package__).joinpath(name).read_text(encoding="utf-8")
        return response


class OwnPictures(MediaWorker):
    """SimCord starts a process to check each picture. The bot's own need no such quarantine."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        return _process_media(blob, media_time)
