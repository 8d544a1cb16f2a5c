"""Where the server listens, and the addresses that lead to it."""

import errno
import re
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, IPv6Network
from urllib.parse import urlsplit

import ifaddr
from starlette.types import Scope

from noripan.core.errors import MalformedInput, NoripanError
from noripan.core.files import cause_of
from noripan.core.typed import quoted
from noripan.locale import _

LOOPBACK = "127.0.0.1"
_EVERY_INTERFACE = "0.0.0.0"
_LAST_PORT = 65535
_HTTPS_PORT = 443


def listen(port: int, *, lan: bool) -> socket.socket:
    if not 0 <= port <= _LAST_PORT:
        raise MalformedInput(_("A port is a number from 0 to {last}.", last=_LAST_PORT))
    try:
        listener = socket.create_server((_EVERY_INTERFACE if lan else LOOPBACK, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = _(
                "Port {port} is in use, perhaps by another `noripan serve`. "
                "Stop that program, or choose another port with --port.",
                port=port,
            )
        else:
            problem = _(
                "Cannot listen on port {port}: {cause} Choose another with --port.",
                port=port,
                cause=cause_of(error),
            )
        raise NoripanError(problem) from error
    # Connections inherit this. Without it, a message that follows another waits 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def public_origin(address: str) -> str:
    """The address as a browser writes it in `Origin`."""
    if not address.strip().lower().startswith("https://"):
        raise MalformedInput(
            _(
                "A public address must start with https://, or anyone on the way could read "
                "the table's keys. {address} does not.",
                address=quoted(address),
            )
        )
    with suppress(ValueError):
        parts = urlsplit(address.strip())
        name = (parts.hostname or "").encode("idna").decode()
        if ":" in name:
            name = f"[{IPv6Address(name)}]"
        extras = parts.path.strip("/") or parts.query or parts.fragment or "@" in parts.netloc
        if re.fullmatch(r"([\w-]+\.?)++|\[.+]", name) and parts.port != 0 and not extras:
            port = "" if parts.port in (None, _HTTPS_PORT) else f":{parts.port}"
            return f"https://{name}{port}"
    raise MalformedInput(
        _(
            "{address} is not a site's address. Give its name and no path, "
            "such as https://table.example or https://table.example:8443.",
            address=quoted(address),
        )
    )


def client_of(scope: Scope) -> str:
    """Whom a limit applies to. With IPv6, one home or phone has a whole /64 to choose from."""
    address: str = (scope.get("client") or [""])[0]
    with suppress(ValueError):
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), 64), strict=False))
    return address


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, read from its interfaces, the likeliest Wi-Fi first."""
    addresses = [
        IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    reachable = [each for each in addresses if not (each.is_loopback or each.is_link_local)]
    return [str(each) for each in sorted(dict.fromkeys(reachable), key=_unlikeliness)]


def _unlikeliness(address: IPv4Address) -> tuple[bool, bool, bool]:
    # A machine that is .1 on a network is mostly its own virtual machines' router.
    return (not address.is_private, address.packed[3] == 1, address.packed[0] != 192)
