"""Where the server listens. Nothing here connects to anything."""

import errno
import socket
from collections.abc import Iterable
from contextlib import ExitStack
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr

from blackjack.errors import InputError, quoted, reason

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8021
_PORTS_TRIED = 20
_HOME_NETWORKS = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
"""The private ranges, with the likeliest for a home network first."""
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "virtual", "tun", "wg", "bridge")
_TAKEN = (errno.EADDRINUSE, getattr(errno, "WSAEADDRINUSE", errno.EADDRINUSE))


class Listening(NamedTuple):
    """The server's listening sockets: on loopback, and on the `shared` LAN address if any."""

    sockets: list[socket.socket]
    port: int
    shared: str | None

    @property
    def hosts(self) -> list[str]:
        """What a request's Host header may be. A browser leaves out port 80."""
        names = [LOOPBACK, "localhost", *([self.shared] if self.shared else [])]
        return [f"{name}:{self.port}" for name in names] + (names if self.port == 80 else [])

    def link(self, key: str, *, shared: bool = False) -> str:
        return f"http://{(shared and self.shared) or LOOPBACK}:{self.port}/?key={key}"

    def close(self) -> None:
        for listener in self.sockets:
            listener.close()


def own_addresses() -> list[tuple[str, str]]:
    """The name of each of this machine's interfaces, with each IPv4 address that it has."""
    return [
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    ]


def home_address(addresses: Iterable[tuple[str, str]]) -> str | None:
    """Return the private address that a phone is likeliest to reach, or None."""
    ranked = []
    for interface, address in addresses:
        is_virtual = any(word in interface.lower() for word in _VIRTUAL)
        for rank, network in enumerate(_HOME_NETWORKS):
            if IPv4Address(address) in network:
                ranked.append((is_virtual, rank, address))
    return min(ranked)[-1] if ranked else None


def read_address(typed: str) -> str:
    try:
        address = IPv4Address(typed.strip())
    except ValueError:
        raise InputError(f"--address is like 192.168.1.20, not {quoted(typed)}.") from None
    if address.is_global or address.is_unspecified or address.is_multicast:
        raise InputError(f"--address is this machine's own on a private network, not {address}.")
    return str(address)


def listen(port: int | None, shared: str | None) -> Listening:
    """Open the server's sockets. With no `port`, use the usual one or the next that is free."""
    ports = range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else [port]
    for tried in ports:
        try:
            return _listen_on(tried, shared)
        except OSError as error:
            if error.errno == errno.EADDRNOTAVAIL:
                raise InputError(f"{shared or LOOPBACK} is not this machine's address.") from None
            if error.errno not in _TAKEN:
                raise InputError(
                    f"cannot use port {tried}: {reason(error).partition(' (')[0]}."
                ) from None
    which = f"port {port} is" if port else f"ports {ports[0]} to {ports[-1]} are"
    raise InputError(f"{which} in use. Give another --port, or 0 for any free one.")


def _listen_on(port: int, shared: str | None) -> Listening:
    with ExitStack() as on_failure:
        sockets = [on_failure.enter_context(socket.create_server((LOOPBACK, port)))]
        port = sockets[0].getsockname()[1]
        if shared and shared != LOOPBACK:
            sockets.append(on_failure.enter_context(socket.create_server((shared, port))))
        on_failure.pop_all()
    return Listening(sockets, port, shared)
