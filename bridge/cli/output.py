"""Output for programs, written piece by piece to standard output or to the file of -o."""

import io
import json
import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from bridge.cards import CardSet
from bridge.cli.terminal import Faults
from bridge.errors import BridgeError, printable
from bridge.rules import Method


@contextmanager
def writing(options: Namespace, faults: Faults, inputs: Iterable[str] = ()) -> Iterator[None]:
    """Inside, standard output is UTF-8 for a file format. The file of -o takes its name only once it is whole."""
    if not options.output or options.output == "-":
        if options.format not in ("table", None) and isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8", newline="")
        yield
        return
    name, target = printable(options.output), Path(options.output).resolve()
    is_device = os.path.exists(options.output) and not target.is_file()
    draft = Path(options.output) if is_device else target.with_name(f".bridgehand-{os.getpid()}")
    try:
        file = draft.open("w", encoding="utf-8", errors="replace", newline="")
    except OSError as error:
        raise BridgeError(f"{name} cannot be written: {error.strerror}") from None
    try:
        with file, redirect_stdout(file):
            yield
        if not is_device:
            if target.exists():
                if faults.status and not all(
                    os.path.exists(each) and not target.samefile(each) for each in inputs
                ):
                    raise BridgeError(f"{name} is left as it was, so that nothing is lost; name another file")
                shutil.copymode(target, draft)
            draft.replace(target)
    finally:
        if not is_device:
            draft.unlink(missing_ok=True)


def write_json(records: Iterable[Mapping[str, object]]) -> None:
    """An array, with a record on each line."""
    opening = "["
    for record in records:
        sys.stdout.write(f"{opening}\n{json.dumps(record)}")
        opening = ","
    sys.stdout.write("[]\n" if opening == "[" else "\n]\n")


def explanations(methods: Sequence[Method], hand: CardSet) -> dict[str, list[dict[str, object]]]:
    return {
        each.name: [
            {"label": label, "suit": suit and suit.letter, "points": points}
            for label, suit, points in each.explain(hand).items
        ]
        for each in methods
    }
