"""Serves SimCord's page with our own style and script added, and the bot's pictures."""

from importlib.resources import files
from typing import Any

from simcord.preview._media import MediaInfo, MediaWorker, _process_media
from simcord.preview._server import PreviewServer

_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}
_CHANGES = {
    # A page opens as the person whom its address names.
    "/app.js": {
        '"/api/pages", "POST", {}': '"/api/pages", "POST", { viewer_id: tabInAddress() }',
    },
    # A menu takes the room that it needs, and not 220 pixels.
    "/select-drafts.js": {
        "const desired = Math.min(list.scrollHeight, 220)": (
            "list.style.width = `${width}px`; const desired = list.scrollHeight + 2"
        ),
        "Math.min(220, available)": "Math.min(desired, bottom - top - gutter * 2)",
    },
}


class PageServer(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        for old, new in _CHANGES.get(request.path, {}).items():
            response.text = response.text.replace(old, new)
        if name := _ADDITIONS.get(request.path):
            response.text += files(__package__).joinpath(name).read_text(encoding="utf-8")
        return response


class InProcessMedia(MediaWorker):
    """Decodes the bot's own pictures here, where SimCord would start a process for each."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        return _process_media(blob, media_time)
