"""`bridgehand` with no command: score hands from standard input."""

import sys

from bridge.cli.terminal import stdin_bytes, warn
from bridge.decoding import decode_unicode, pieces
from bridge.methods import method
from bridge.rules import Method
from bridge.stream.scorer import Scorer

_DEFAULT = "total-points"
_HOW = "Type 13 cards (like 3H 5S KD 10S), then a line with only a dot."


def run(arguments: list[str], commands: dict[str, dict[str, str]]) -> int:
    if not arguments:  # argparse takes as long to load as all the rest
        return _score(method(_DEFAULT))

    from bridge import __version__
    from bridge.cli.options import Parser

    parser = Parser(
        "",
        f"Judge contract bridge hands. With no command, score hands from standard input.\n{_HOW}",
        "\n\n".join(
            "\n".join([question, *(f"  {name:9}{purpose}" for name, purpose in group.items())])
            for question, group in commands.items()
        )
        + "\n\nEach command has its own --help.",
    )
    parser.add_argument("command", nargs="*", metavar="COMMAND", help="one of the commands below")
    parser.add_argument("--method", "-m", default=_DEFAULT, metavar="NAME", help=f"default: {_DEFAULT}")
    parser.add_trump()
    parser.add_argument(
        "--lenient", action="store_true", help="also take lower case, T, symbols, semicolons and no last dot"
    )
    parser.add_argument("--quiet", action="store_true", help="do not say on stderr why a hand is bad")
    parser.add_argument("--version", action="version", version=f"bridgehand {__version__}")
    parser.refuse_command(arguments[0], [name for group in commands.values() for name in group])
    options = parser.read(arguments)
    if options.command:
        parser.error("the command must come first")
    return _score(parser.method(options.method, options.trump), lenient=options.lenient, quiet=options.quiet)


def _score(chosen: Method, *, lenient: bool = False, quiet: bool = False) -> int:
    if sys.stdin.isatty():
        warn(f"{_HOW} Ctrl-C quits; --help shows more.")
    scorer = Scorer(chosen, (lambda _: None) if quiet else warn, lenient=lenient)
    for answers in scorer.score(decode_unicode(pieces(stdin_bytes().read1))):
        sys.stdout.write(answers)
        sys.stdout.flush()
    if warning := scorer.unfinished():
        warn(warning)
    return 0
