"""Serve the pages (the default). Any other flag goes to `panel serve`."""

import argparse
import errno
import os
import socket
import sys
import webbrowser
from dataclasses import replace
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr
import segno

from ..engine.checks import InputError
from ..folders import LESSONS
from .common import check_folders

PORT = 5006
EVERYWHERE, LOOPBACK = "0.0.0.0", ("127.0.0.1", "localhost", "::1")
NOBODY = "198.51.100.1"  # reserved for documentation (RFC 5737), so only a default route leads there
FLAGS = (
    "--index=home",
    "--warm",
    "--liveness",
    "--log-level=warning",
    "--num-threads=1",  # visitors wait less in turn than on threads that fight for the interpreter
    # A visit that has ended is cleared, with its uploads, within half a minute.
    "--unused-session-lifetime=20000",
    "--check-unused-sessions=5000",
)


def add_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, default=PORT, help=f"default: {PORT}")
    add("--no-browser", action="store_true", help="do not open a browser")
    add("--classroom", action="store_true", help="open the server to the local network, and print a QR code")
    add("--lessons", type=Path, metavar="DIR", help="a folder with your edited copies of the page texts")
    add("--data", type=Path, metavar="DIR", help="a folder of response and bank files to offer to everyone")


def main(options: argparse.Namespace) -> None:
    check_folders(options, "lessons", "data")
    settings = panel_settings(options)
    _check_port(settings.address, settings.port)

    # Imported here, as the other commands need no Panel.
    from ..apps.site import prepare_pages
    from ..ui.options import Options
    from ..ui.panel_host import offer_options
    from ..ui.server import run_server

    given = {name: folder.resolve() for name in ("lessons", "data") if (folder := getattr(options, name))}
    if hosts := class_hosts(settings.address):
        given["class_host"] = hosts[0]
    hosting = replace(Options.from_environment(), **given)
    for warning in prepare_pages(hosting):
        print(f"catlab: {warning}", file=sys.stderr)
    offer_options(hosting)
    run_server(settings, lambda: announce(settings, browser=not options.no_browser))


def panel_settings(options: argparse.Namespace) -> argparse.Namespace:
    """The arguments of `panel serve`: what a class needs, then whatever the user added."""
    from ..ui.server import knows, parse

    flags = [
        *FLAGS,
        f"--port={options.port}",
        f"--address={EVERYWHERE if options.classroom else LOOPBACK[0]}",
    ]
    if knows("--websocket-nodelay"):
        flags.append("--websocket-nodelay")
    # Several processes need fork, and a Panel that keeps each visit on one of them.
    if options.classroom and knows("--num-procs-mode") and sys.platform == "linux":
        flags.append(f"--num-procs={min(len(os.sched_getaffinity(0)), 4)}")
    if not options.classroom:
        flags.append("--use-xheaders")  # how a login learns that the proxy in front speaks https
    settings = parse([*map(str, sorted(LESSONS.glob("*.py"))), *flags, *options.panel_flags])
    # Bokeh copies a site's cookies into one header of the socket's request, which proxies then find too long.
    if not (settings.include_cookies or settings.exclude_cookies):
        settings.include_cookies = ["user"]
    if not (settings.include_headers or settings.exclude_headers):
        settings.exclude_headers = ["Cookie"]
    # Panel 1.9, which lacks this flag, leaves the prefix out of the callback that it gives a provider.
    if settings.oauth_provider and settings.prefix and not knows("--use-forwarded-uri"):
        settings.root_path = settings.root_path or f"/{settings.prefix.strip('/')}/"
    hosts = [*LOOPBACK[:2], *class_hosts(settings.address)]
    if settings.address not in LOOPBACK:
        name = socket.gethostname().lower()
        hosts += [name, f"{name.partition('.')[0]}.local"]
    origins = [f"{host}:{settings.port}" for host in hosts]
    settings.allow_websocket_origin = [*(settings.allow_websocket_origin or []), *origins]
    return settings


def class_hosts(address: str) -> list[str]:
    """Where others can reach a server that listens on this address, the likeliest first."""
    if address != EVERYWHERE:
        return [] if address in LOOPBACK else [address]
    own = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    usable = [str(ip) for ip in own if not (ip.is_loopback or ip.is_link_local)]
    routed = default_route_address()
    # With no default route, containers' bridges go last: they are usually in 172.16.0.0/12.
    return sorted(usable, key=lambda ip: (ip != routed, ip.startswith("172.")))


def default_route_address() -> str | None:
    """Our address on the default route. Connecting a datagram socket picks a route and sends nothing."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        try:
            probe.connect((NOBODY, 9))
        except OSError:
            return None
        return probe.getsockname()[0]


def announce(settings: argparse.Namespace, browser: bool) -> None:
    def link(host: str) -> str:
        scheme, prefix = "https" if settings.ssl_certfile else "http", (settings.prefix or "").strip("/")
        return f"{scheme}://{host}:{settings.port}/{prefix}{prefix and '/'}"

    own = link("localhost" if settings.address in (EVERYWHERE, *LOOPBACK) else settings.address)
    print(f"catlab is at {own}  (Ctrl+C stops it)")
    if hosts := class_hosts(settings.address):
        print(f"Students on this network can open {link(hosts[0])}")
        # The compact code is drawn with half blocks, which only Unicode has.
        segno.make(link(hosts[0]), micro=False).terminal(
            compact=sys.stdout.encoding.lower().startswith("utf")
        )
        others = "".join(f", or try {link(host)}" for host in hosts[1:])
        print(f"If they cannot, allow port {settings.port} in this machine's firewall{others}")
    elif settings.address == EVERYWHERE:
        print("This machine is on no network, so nobody else can reach it. Connect, and start again.")
    sys.stdout.flush()
    if browser:
        webbrowser.open(own)


def _check_port(address: str, port: int) -> None:
    if not 0 < port < 2**16:
        raise InputError(f"--port must be from 1 to 65535, not {port}.")
    try:
        socket.create_server(
            (address, port), family=socket.AF_INET6 if ":" in address else socket.AF_INET
        ).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is busy, perhaps with another catlab. Stop that, or add --port {port + 1}."
            ) from None
        raise InputError(f"Cannot listen on {address}:{port}. {error.strerror}.") from None
