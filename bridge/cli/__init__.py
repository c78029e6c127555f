"""The `bridgehand` command. Each subcommand's module is imported only when it runs."""

import errno
import gc
import os
import sys
from importlib import import_module

from bridge.cli.terminal import prepare_streams, warn
from bridge.errors import BridgeError, printable

COMMANDS = {  # by the question that they answer
    "How good is this hand?": {
        "count": "count hands typed in any usual way, and explain each point",
        "worth": "find the best call or contract for a hand, given the bidding",
        "lead": "find the best opening lead from a hand, given the bidding",
        "tricks": "estimate the tricks that two hands take together",
        "methods": "list the counting methods, or describe one",
    },
    "What do the calls mean, and how would a deal be bid?": {
        "systems": "list the systems and conventions, print a card, or check a system",
        "bid": "bid whole deals in a system, or compare two systems",
    },
    "How often does it come?": {"odds": "give the chance of a kind of hand, or of a whole deal"},
    "What is in these boards, and can I have more?": {
        "boards": "count, solve, print or convert a file of deals or a BBO link",
        "deal": "deal hands or boards to order",
    },
    "Where did my points go?": {"review": "split the results of a session into bidding, luck and play"},
    "Can I do all this in a browser?": {"serve": "open the page"},
}


def main(argv: list[str] | None = None) -> int:
    """Exit status: 0 done, 1 bad input, 2 wrong usage, 130 interrupted, 141 output closed."""
    arguments = sys.argv[1:] if argv is None else argv
    prepare_streams()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # a thread for each core only slows NumPy's loading
    gc.set_threshold(50_000)  # bidding makes many small objects that last, and few cycles
    try:
        if arguments and any(arguments[0] in group for group in COMMANDS.values()):
            status: int = import_module(f"bridge.cli.commands.{arguments[0]}").run(arguments[1:])
        else:
            status = import_module("bridge.cli.stdin_filter").run(arguments, COMMANDS)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return 130
    except BridgeError as error:
        for message in error, *getattr(error, "__notes__", ()):
            warn(f"bridgehand: {message}")
    except OSError as error:
        _discard_output()
        if isinstance(error, BrokenPipeError) or (error.errno == errno.EINVAL and not error.filename):
            return 141  # on Windows a closed pipe is EINVAL
        warn(f"bridgehand: {printable(str(error))}")
    except ModuleNotFoundError as error:
        warn(f'bridgehand: this needs the package {error.name}; install BridgeHand with "pipx install ."')
    return 1


def _discard_output() -> None:
    """Keep Python's last flush from failing as ours did."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
