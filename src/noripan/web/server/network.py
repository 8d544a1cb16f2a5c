"""Where the server listens, and the addresses that lead to it."""

import errno
import socket
from ipaddress import IPv4Address

import ifaddr

from noripan.core.errors import MalformedInput, NoripanError
from noripan.core.files import cause_of
from noripan.locale import _

LOOPBACK = "127.0.0.1"
_EVERY_INTERFACE = "0.0.0.0"
_LAST_PORT = 65535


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
