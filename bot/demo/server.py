"""The preview's page, with our own style and script added to SimCord's."""

from importlib.resources import files
from typing import Any

from simcord.preview._server import PreviewServer

_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}


class DressedServer(PreviewServer):
    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if name := _ADDITIONS.get(request.path):
            response.text += files(__package__).joinpath(name).read_text(encoding="utf-8")
        return response
