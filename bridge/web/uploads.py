"""The files or pasted text that Boards and Review read. The server keeps none, so every request brings them again."""

import io
from collections import Counter
from functools import partial
from typing import NamedTuple

from flask import abort, request

from bridge.board import Board
from bridge.errors import BridgeError, plural, printable
from bridge.formats.files import DealError, read_boards
from bridge.formats.joining import joined
from bridge.web.form import Context, Form, worded

UPLOAD_LIMIT = 5 << 20
TOO_LARGE = "the limit is 5 MB in all"
_MOST_MESSAGES, _LINES_SHOWN = 100_000, 50
Listed = list[tuple[str, Board]]  # each with the name of its file


class Read(NamedTuple):
    boards: Listed
    faults: list[str]
    notes: list[str]


class Upload:
    """What a form has sent: its files, or else its text."""

    def __init__(self, form: Form) -> None:
        self._files: list[tuple[str, bytes]] = []
        seen = Counter[str]()
        for file in filter(None, request.files.getlist("file")):
            seen[name := printable(file.filename or "")] += 1
            self._files.append((name if seen[name] == 1 else f"{name} ({seen[name]})", file.read()))
        text, self._first = form.text("text"), form.text("first")
        self.contents = self._files or ([("", text.encode())] if text.strip() else [])
        self.field = "file" if self._files else "text"  # where its errors are shown
        if sum(len(data) for _, data in self.contents) > UPLOAD_LIMIT:
            abort(413)

    @property
    def shown(self) -> Context:
        """What uploads.html needs."""
        return {"files": [name for name, _ in self._files], "limit": UPLOAD_LIMIT, "too_large": TOO_LARGE}

    def read(self, *, check_results: bool) -> Read:
        found, read, handless = Read([], [], []), list[tuple[str, Board]](), dict[str, list[Board]]()

        def wait(file: str, board: Board) -> None:
            handless.setdefault(file, []).append(board)

        def keep(messages: list[str], file: str, message: DealError | str) -> None:
            messages.append(f"{file}: {worded(message)}" if len(self.contents) > 1 else worded(message))
            if len(messages) > _MOST_MESSAGES:
                raise BridgeError("\n".join(first_few(messages, "message")))

        for name, data in self.contents:  # never the text itself, which read_boards would take for a path
            boards = read_boards(
                io.BytesIO(data),
                first=self._first,
                on_error=partial(keep, found.faults, name),
                on_note=partial(keep, found.notes, name),
                check_results=check_results,
                on_handless=partial(wait, name),
            )
            read.extend((name, board) for board in boards)
        found.boards.extend(
            joined(
                read,
                handless,
                lambda error: found.faults.append(worded(error)),
                found.notes.append,
                wait=len(self.contents) > 1,
            )
        )
        if not found.boards:
            raise BridgeError("\n".join(first_few(found.faults or found.notes, "message")))
        return found


def first_few(lines: list[str], noun: str) -> list[str]:
    more = len(lines) - _LINES_SHOWN
    return list(map(worded, lines[:_LINES_SHOWN])) + (
        [f"and {plural(more, f'more {noun}')}"] if more > 0 else []
    )
