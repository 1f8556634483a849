"""A REST call as a route sees it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from .bodies import Body
from .model import Channel


@dataclass(frozen=True)
class Request:
    """`place` is the channel that the path names, or that its token was given out in."""

    ids: dict[str, str]
    query: Mapping[str, str]
    body: Body
    authorization: str | None
    place: Channel | None


class Route:
    def __init__(self, method: str, template: str, handle: Callable[[Request], object]) -> None:
        self.name = f"{method} {template}"
        self.pattern = re.compile(re.sub(r"{(\w+)}", r"(?P<\1>[^/]+)", self.name))
        self.handle = handle
        self.uses_bot_token = "{token}" not in template
        self.is_webhook = template.startswith("/webhooks/")
