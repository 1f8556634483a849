"""The way of a REST call: latency, faults, the token, rate limits, then its route."""

import asyncio
import json
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from aiohttp import web

from .bodies import Body, Upload
from .errors import ApiError
from .faults import Fault, Faults
from .limits import Limits
from .model import Channel, snowflake
from .network import API_PATH, reset
from .request import Request, Route
from .traffic import Call, Traffic
from .world import World

# discord.py reads JSON only under exactly this type, and takes a 429 without Via for a ban.
_HEADERS = {"Content-Type": "application/json", "Via": "1.1 google"}
_FILE_PART = re.compile(rb'name="files\[(\d+)\]"; filename="([^"]*)"')
_NO_FAULT = Fault("", "", times=None, after=False)


@dataclass(frozen=True)
class _Outcome:
    status: int | None
    payload: object = None
    headers: Mapping[str, str] | None = None
    error: ApiError | None = None


class Rest:
    def __init__(
        self,
        world: World,
        routes: list[Route],
        limits: Limits,
        faults: Faults,
        traffic: Traffic,
        locate: Callable[[dict[str, str]], Channel | None],
    ) -> None:
        self._locate = locate
        self._world = world
        self._routes = routes
        self._limits = limits
        self._faults = faults
        self._traffic = traffic

    async def serve(self, http: web.BaseRequest) -> web.Response:
        path = http.path.removeprefix(API_PATH)
        route, ids = self._find(http.method, path)
        body = self._parse(await http.content.read(), http.headers.get("Content-Type", ""))
        request = Request(
            ids, http.query, body, http.headers.get("Authorization"), self._locate(ids)
        )
        one_way = self._world.network.latency / 2

        if fault := self._faults.take(http.method, path, request):
            self._world.changes.notify()
        fault = fault or _NO_FAULT
        await _pause(one_way + (0 if fault.after else fault.delay))
        outcome = self._outcome(route, request, fault)
        # Encoded now, so that the answer shows the moment of the effect.
        encoded = None if outcome.payload is None else json.dumps(outcome.payload).encode()
        error = outcome.error.body if outcome.error else None
        made = route.name, path, route.uses_bot_token, outcome.status, error, body.json
        uploaded = sum(one.size for one in body.uploads.values())
        self._traffic.add(Call(*made, time.time(), uploaded))
        self._world.changes.notify()
        await _pause(one_way + (fault.delay if fault.after else 0))

        if outcome.status is None:
            reset(http)
            return web.Response()
        headers = {**(_HEADERS if encoded else {}), **(outcome.headers or {})}
        return web.Response(status=outcome.status, body=encoded, headers=headers)

    def _find(self, method: str, path: str) -> tuple[Route, dict[str, str]]:
        line = f"{method} {path}"
        for route in self._routes:
            if match := route.pattern.fullmatch(line):
                return route, match.groupdict()
        raise NotImplementedError(f"The loopback Discord has no route for {line}.")

    def _outcome(self, route: Route, request: Request, fault: Fault) -> _Outcome:
        if not (fault.resets or fault.error):
            return self._perform(route, request)
        if fault.after:
            self._perform(route, request)
        return _refusal(fault.error, {}) if fault.error else _Outcome(None)

    def _perform(self, route: Route, request: Request) -> _Outcome:
        headers: dict[str, str] = {}
        try:
            if route.uses_bot_token:
                if request.authorization != f"Bot {self._world.network.token}":
                    raise ApiError(status=401, message="401: Unauthorized")
                headers = self._limits.admit(route.name, request.ids.get("channel"))
            elif route.is_webhook:
                headers = self._limits.admit_webhook(request.ids["token"])
            payload = route.handle(request)
        except ApiError as error:
            return _refusal(error, headers)
        return _Outcome(204 if payload is None else 200, payload, headers)

    def _parse(self, raw: bytes, content_type: str) -> Body:
        if not content_type.startswith("multipart/"):
            return Body(json.loads(raw) if raw else {})
        # Splitting the bytes costs far less than a streaming multipart reader.
        boundary = content_type.partition("boundary=")[2].strip('"').encode()
        given, uploads = {}, {}
        for part in raw.split(b"--" + boundary)[1:-1]:
            head, _, data = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
            if file := _FILE_PART.search(head):
                name = file[2].decode()
                url = self._world.network.url("http", f"/attachments/{snowflake()}/{name}")
                kept = data if self._world.record else None
                uploads[int(file[1])] = Upload(name, url, len(data), kept)
            else:
                given = json.loads(data)
        return Body(given, uploads)


def _refusal(error: ApiError, headers: dict[str, str]) -> _Outcome:
    return _Outcome(error.status, error.body, headers | error.headers, error)


async def _pause(seconds: float) -> None:
    if seconds:
        await asyncio.sleep(seconds)
