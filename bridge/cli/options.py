"""The arguments that several commands share. A mistake in them ends with exit status 2."""

import argparse
import re
import warnings
from collections.abc import Callable, Iterable, Sequence
from typing import NoReturn, TypeVar

from bridge.cards import Suit, read_suit
from bridge.cli.output import check_output
from bridge.cli.terminal import warn
from bridge.decoding import read_encoding
from bridge.errors import BridgeError, NoTrumpError, printable, quote, suggestion
from bridge.methods import declared
from bridge.methods.facts import measure
from bridge.reports.wording import CONDITION_PARTS
from bridge.rules import Method

T = TypeVar("T")
_MOST_DIGITS = 18
_INTERRUPTED = 130  # the exit status after Ctrl-C

# Endings that promise a format, so that plain text under such a name would mislead.
_OUR_ENDINGS = "csv", "json", "html", "pbn", "lin", "bri", "dup", "dlm"
_OTHER_ENDINGS = "xlsx", "xls", "ods", "doc", "docx", "pdf", "toml", "xml", "dge", "rbn"

# A void in spades starts a hand with a dash: "-", "--", "-.AK2.", "-AK2-Q3-".
_DASHED_HAND = re.compile(r"--|-+[^a-zA-Z-].*|-[akqjtx\d-]{13,}", re.IGNORECASE | re.DOTALL)
_CHANGE = re.compile(r"[+-]\w[\w-]{3,}")

CONDITION_HELP = "conditions:" + "".join(
    f"\n  {part:10}" + forms.replace("\n", "\n" + " " * 12) for part, forms in CONDITION_PARTS.items()
)


def whole_number(text: str) -> int:
    if not re.fullmatch(r"\s*[0-9]+", text):
        raise argparse.ArgumentTypeError(f"{quote(text.strip())} is not a whole number from 0 up")
    if len(text.strip()) > _MOST_DIGITS:
        raise argparse.ArgumentTypeError(
            f"{quote(text.strip())} is too large; the limit is {_MOST_DIGITS} digits"
        )
    return int(text)


def argument_type(read: Callable[[str], T]) -> Callable[[str], T]:
    """An argparse type that reports a BridgeError in its own words."""

    def convert(text: str) -> T:
        try:
            return read(text)
        except BridgeError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def _with_conventions_joined(arguments: list[str]) -> list[str]:
    """A system's name needs no quotes: "+bergen" and "-drury" belong to the argument before them."""
    joined: list[str] = []
    for each in arguments:
        if joined and _CHANGE.fullmatch(each) and not joined[-1].startswith("-") and _is_convention(each):
            joined[-1] += f" {each}"
        else:
            joined.append(each)
    return joined


def _is_convention(change: str) -> bool:
    from bridge.systems.files import CONVENTIONS

    return change[1:].lower() in CONVENTIONS


class _Single(argparse.Action):
    """Stores a flag's one value, and says so if that drops an earlier one."""

    given = False

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        options: argparse.Namespace,
        value: object,
        flag: str | None = None,
    ) -> None:
        if flag and self.given and value != getattr(options, self.dest):
            warn(f"{parser.prog}: {flag} takes one value, so only the last is used")
        self.given = True
        setattr(options, self.dest, value)


class Parser(argparse.ArgumentParser):
    """One command's arguments. Each `add_` method declares flags that several commands have."""

    def __init__(self, command: str, description: str, epilog: str = "") -> None:
        super().__init__(
            prog=f"bridgehand {command}".strip(),
            description=description,
            epilog=epilog,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,  # an abbreviation would stop working when a later flag shared it
        )
        self.register("action", None, _Single)
        self._formats: Sequence[str] = ()

    def error(self, message: str) -> NoReturn:
        lines = "\n".join(map(printable, message.split("\n")))
        self.exit(2, f"{self.prog}: {lines}\n")

    def read(self, arguments: list[str]) -> argparse.Namespace:
        """The options and operands, given in any order. A file of -o that will not do is refused here."""
        spaced = [
            f" {each}" if _DASHED_HAND.fullmatch(each) else each  # or the hand would pass for a flag
            for each in _with_conventions_joined(arguments)
        ]
        options = self.parse_intermixed_args(spaced)
        if self._formats:
            options.format = options.format or self._format_of(options.output or "")
            check_output(options.output)
        if getattr(options, "solve", False) or self.prog.endswith("review"):  # which solves if it can
            from bridge.tricks.solver import never_wait_at_exit

            never_wait_at_exit(_INTERRUPTED)
        return options

    def _format_of(self, output: str) -> str | None:
        """The format that a file's ending names, or else the usual one."""
        _, dot, ending = output.lower().rpartition(".")
        format = "html" if dot and ending == "htm" else ending
        if format in self._formats:
            return format
        if dot and format in _OUR_ENDINGS + _OTHER_ENDINGS:
            written = ", ".join(f".{each}" for each in _OUR_ENDINGS if each in self._formats)
            self.error(
                f"this command does not write .{ending} files; it writes {written}, or plain text as .txt"
            )
        return self._usual_format

    def refuse_command(self, word: str, commands: Iterable[str]) -> None:
        if not word.startswith("-"):
            hint = suggestion(word, commands) or '; see "bridgehand --help"'
            self.error(f"there is no command {quote(word)}{hint}")

    def add_trump(self) -> None:
        self.add_argument(
            "--trump",
            type=argument_type(read_suit),
            metavar="SUIT",
            help="S, H, D or C, for the methods that need one",
        )

    def add_encoding(self) -> None:
        self.add_argument(
            "--encoding",
            type=argument_type(read_encoding),
            metavar="NAME",
            help="the files' code page, if names come out wrong: cp1250",
        )

    def add_system(self, flag: str = "--system", nargs: str | None = None) -> None:
        self.add_argument(
            flag,
            nargs=nargs,
            metavar="NAME|FILE",
            help='standard (the default), 2/1, acol, expert (no rules) or a file; or as "2/1 +bergen -drury"',
        )
        # A system's file may draw a warning, which a player should see without Python's source line.
        warnings.showwarning = lambda message, *_, **__: warn(f"bridgehand: {message}")

    def method(self, name: str, trump: Suit | None) -> Method:
        try:
            return measure(name, trump)
        except NoTrumpError as error:
            self.error(f"{error}; add --trump S, H, D or C")
        except BridgeError as error:
            self.error(str(error))

    def add_format(self, usual: str | None, *others: str, help: str = "") -> None:
        self._usual_format, self._formats = usual, [usual, *others] if usual else others
        self.add_argument(
            "--format", choices=self._formats, help=help or f"default: {usual}, or as -o's name ends"
        )
        self.add_argument("-o", "--output", metavar="FILE", help="write to this file")

    def add_counting(self, usual: Iterable[str]) -> None:
        """The options that choose what is counted, and how."""
        self.set_defaults(usual=usual)
        choice = self.add_mutually_exclusive_group()
        choice.add_argument(
            "-m",
            "--method",
            action="append",
            metavar="A,B",
            help=f"methods or measures (default: {', '.join(usual)})",
        )
        choice.add_argument(
            "--all", action="store_true", help="every method; those that need trumps only with --trump"
        )
        self.add_trump()
        self.add_system()
        self.add_argument(
            "--where",
            action="append",
            metavar="CONDITION",
            help='only what meets it; see "bridgehand odds --help"',
        )
        self.add_argument("--explain", action="store_true", help="itemise each count")

    def methods(self, options: argparse.Namespace) -> list[Method]:
        if options.explain and options.format not in ("table", "json"):
            self.error("--explain needs --format table or json")
        if options.all:
            names = [each.name for each in declared() if options.trump or not each.needs_trump]
        else:
            names = options.method or [*options.usual, *(["support-points"] if options.trump else [])]
        return self.named_methods(names, options.trump)

    def named_methods(self, lists: list[str], trump: Suit | None) -> list[Method]:
        names = re.sub(r"\s*([+(])\s*", r"\1", ",".join(lists)).replace(",", " ").split() or [""]
        return list(dict.fromkeys(self.method(name, trump) for name in names))
