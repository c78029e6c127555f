"""`bridgehand serve`: the evaluator as a local page."""

import errno
import logging
import socket
import sys
import webbrowser
from ipaddress import IPv4Address
from threading import Thread

from waitress.server import create_server

from bridge.cli.options import Parser, whole_number
from bridge.errors import BridgeError, quote
from bridge.tricks.solver import limit_memory, never_wait_at_exit
from bridge.web.app import REQUEST_LIMIT, create_app
from bridge.web.queues import QUEUES
from bridge.web.views.count import get_ready

_HOST, _PORT = "127.0.0.1", 5213
_WHICH_HOST = "give the IPv4 address that its network settings show"
_LIGHT_THREADS = 4
_SOLVER_MEGABYTES = 100
_SWITCH_SECONDS = 0.0005  # a light request waits this long for a heavy one, each time that it calls NumPy
_CONNECTIONS = 240  # each browser in a class keeps up to six open
_BODY_LIMIT = 10 * REQUEST_LIMIT  # up to this a request gets the page's own refusal; past it, Waitress's


def run(arguments: list[str]) -> int:
    parser = Parser(
        "serve", "Open BridgeHand as a page in your browser. Without --host, only this computer can reach it."
    )
    parser.add_argument(
        "--host", default=_HOST, metavar="ADDRESS", help="share it at this computer's network address"
    )
    parser.add_argument(
        "--port",
        type=whole_number,
        default=_PORT,
        metavar="N",
        help=f"default: {_PORT}; 0 takes any free port",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    options = parser.read(arguments)
    if options.port > 65535:
        parser.error("--port is at most 65535")
    try:
        host = IPv4Address(_HOST if options.host == "localhost" else options.host)
    except ValueError:
        parser.error(f"{quote(options.host)} is not an address; {_WHICH_HOST}")
    if host.is_unspecified:  # requests must name the one address that is shared, or they are refused
        parser.error(f"{host} is every address at once; {_WHICH_HOST}")
    try:
        listener = socket.create_server((str(host), options.port))
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise BridgeError(f"{host} is not this computer's; {_WHICH_HOST}") from None
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise BridgeError(f"port {options.port} {cause}; choose another with --port") from None

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    threads = _LIGHT_THREADS + sum(queue.places for queue in QUEUES)
    server = create_server(
        create_app(str(host)),
        sockets=[listener],
        threads=threads,
        max_request_body_size=_BODY_LIMIT,
        connection_limit=_CONNECTIONS,
        channel_request_lookahead=1,  # Waitress notices that a browser has gone only if it reads on
    )
    get_ready()
    sys.setswitchinterval(_SWITCH_SECONDS)
    address = f"http://{host}:{listener.getsockname()[1]}/"
    shared = f"\nAnyone who can reach {host} can use it, with no password and no encryption"
    shared += (
        ": for this address, that is only this computer."
        if host.is_loopback
        else ": usually everyone on your network."
    )
    print(
        f"BridgeHand is at {address} (Ctrl-C stops it){'' if options.host == _HOST else shared}", flush=True
    )
    if not options.no_browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()  # some browsers do not return
    limit_memory(_SOLVER_MEGABYTES)
    never_wait_at_exit(0)
    server.run()
    return 0
