"""What REST and the gateway share: the address, the token and the wire between."""

import socket
import struct
from dataclasses import dataclass

from aiohttp import web

HOST = "127.0.0.1"
API_PATH = "/api/v10"
GATEWAY_PATH = "/gateway"


@dataclass
class Network:
    token: str
    latency: float
    port: int = 0

    def url(self, scheme: str, path: str) -> str:
        return f"{scheme}://{HOST}:{self.port}{path}"


def reset(request: web.BaseRequest) -> None:
    """End a connection with a TCP reset, which lingering for no time brings about."""
    if (transport := request.transport) and not transport.is_closing():
        no_linger = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_LINGER, no_linger
        )
        transport.abort()
