"""Output for programs, written piece by piece to standard output or to the file of -o."""

import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout, suppress

from bridge.cards import CardSet
from bridge.cli.terminal import Faults
from bridge.errors import BridgeError, printable
from bridge.rules import Method
from bridge.saving import check_writable, is_device, saving

_STANDARD_OUTPUT = None, "", "-", "/dev/stdout"  # as values of -o


def check_output(output: str | None) -> None:
    """Refuse a file of -o that cannot be written, so that no work is done in vain."""
    if output is None or output in _STANDARD_OUTPUT:
        return
    try:
        check_writable(output)
    except OSError as error:
        causes = {FileNotFoundError: "there is no such folder", IsADirectoryError: "it names a folder"}
        cause = causes.get(type(error), error.strerror)
        raise BridgeError(f"{printable(output)} cannot be written: {cause}") from None


@contextmanager
def writing(options: Namespace, faults: Faults, inputs: Iterable[str] = ()) -> Iterator[None]:
    """Inside, standard output is the file of -o, if any, and is UTF-8 for a file format.

    The file is replaced at the end, unless that would lose something. `inputs` names the files that are read.
    """
    if options.output in _STANDARD_OUTPUT:
        if options.format not in ("table", None) and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield
        return
    name = printable(options.output)
    try:
        with saving(options.output) as file, redirect_stdout(file):
            yield
            if not is_device(options.output) and (reason := _reason_to_keep(options.output, faults, inputs)):
                raise _NotSaved(reason)
    except _NotSaved as reason:
        outcome = "is left as it was" if os.path.exists(options.output) else "is not made"
        raise BridgeError(f"{name} {outcome}, {reason}") from None
    except BridgeError as error:
        if os.path.isfile(options.output):
            error.add_note(f"{name} is left as it was")
        raise


class _NotSaved(Exception):
    """Drops the draft, and carries the reason."""


def _reason_to_keep(output: str, faults: Faults, inputs: Iterable[str]) -> str | None:
    """Why what was written must not take the file's place, if it must not."""
    if faults.status and not faults.answered:
        return "since there is nothing to write"
    if not os.path.exists(output):
        return None
    names = list(inputs)
    files = list(filter(os.path.exists, names))
    was_read = _is_standard_input(output) or any(os.path.samefile(output, each) for each in files)
    if was_read and not faults.answered:
        return "since it was read and there is nothing to write"
    if faults.status and (was_read or files != names):  # a missing file or a pipe may stand for this one
        return "so that nothing is lost; name another file"
    return None


def _is_standard_input(name: str) -> bool:
    with suppress(OSError):  # a stream with no file behind it
        return os.path.samestat(os.fstat(sys.stdin.fileno()), os.stat(name))
    return False


def write_json(records: Iterable[Mapping[str, object]]) -> None:
    """An array, with a record on each line."""
    opening = "["
    for record in records:
        sys.stdout.write(f"{opening}\n{json.dumps(record)}")
        opening = ","
    sys.stdout.write("[]\n" if opening == "[" else "\n]\n")


def explanations(methods: Sequence[Method], hand: CardSet) -> dict[str, list[dict[str, object]]]:
    """Each method's itemised count, as JSON has it."""
    return {
        each.name: [
            {"label": label, "suit": suit and suit.letter, "points": points}
            for label, suit, points in each.explain(hand).items
        ]
        for each in methods
    }
