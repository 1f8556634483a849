"""Blocks and records every connection or look-up that is not loopback.

Python imports this at start-up when its folder is on PYTHONPATH.
"""

import ipaddress
import os
import sys
from pathlib import Path

_LOG = Path(os.environ["LOOPBACK_GUARD_LOG"])
_ADDRESS_AT = {
    "socket.connect": 1,
    "socket.sendto": 1,
    "socket.sendmsg": 1,
    "socket.getaddrinfo": 0,
    "socket.gethostbyname": 0,
    "socket.gethostbyaddr": 0,
    "socket.getnameinfo": 0,
}


def _is_loopback(address: object) -> bool:
    host = address[0] if isinstance(address, tuple) else address
    if isinstance(host, bytes):
        host = host.decode(errors="replace")
    try:
        # None is a send on a socket whose connection has already passed.
        return host in (None, "localhost") or ipaddress.ip_address(str(host)).is_loopback
    except ValueError:
        return False


def _guard(event: str, arguments: tuple[object, ...]) -> None:
    if event in _ADDRESS_AT and not _is_loopback(address := arguments[_ADDRESS_AT[event]]):
        with _LOG.open("a", encoding="utf-8") as log:
            print(event, address, file=log)
        raise PermissionError(f"Only loopback may be reached, not {address}.")


sys.addaudithook(_guard)
_LOG.touch()
