"""`bridgehand serve`: the evaluator as a local page."""

import errno
import logging
import socket
import webbrowser
from threading import Thread

from waitress.server import create_server

from bridge.cli.options import Parser, whole_number
from bridge.errors import BridgeError
from bridge.web.app import REQUEST_LIMIT, create_app
from bridge.web.form import HEAVY_REQUESTS

_HOST, _PORT = "127.0.0.1", 5213
_BODY_LIMIT = 10 * REQUEST_LIMIT  # up to this a request gets the page's own refusal; past it, Waitress's


def run(arguments: list[str]) -> int:
    parser = Parser("serve", "Open BridgeHand as a page in your browser. Only this computer can reach it.")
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
        listener = socket.create_server((_HOST, options.port))
    except OSError as error:
        cause = "is already in use" if error.errno == errno.EADDRINUSE else "is not open to this user"
        raise BridgeError(f"port {options.port} {cause}; choose another with --port") from None

    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is no news
    server = create_server(
        create_app(), sockets=[listener], threads=2 * HEAVY_REQUESTS, max_request_body_size=_BODY_LIMIT
    )
    address = f"http://{_HOST}:{listener.getsockname()[1]}/"
    print(f"BridgeHand is at {address} (Ctrl-C stops it)", flush=True)
    if not options.no_browser:
        Thread(target=webbrowser.open, args=[address], daemon=True).start()  # some browsers do not return
    server.run()
    return 0
