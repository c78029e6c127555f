"""From a system's name, such as "2/1 +lebensohl" or "ours.toml", to its files in the order in which they apply."""

import os
import re
import tomllib
import warnings
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import starmap
from pathlib import Path
from typing import NamedTuple, TypeVar

from bridge.decoding import decode
from bridge.errors import BridgeError, listing, printable, quote, suggestion

_FOLDER = Path(__file__).parent
SHIPPED = {
    "standard": _FOLDER / "standard.toml",
    "2/1": _FOLDER / "two-over-one.toml",
    "acol": _FOLDER / "acol.toml",
}
CONVENTIONS = {path.stem: path for path in sorted((_FOLDER / "conventions").glob("*.toml"))}
USUAL_SYSTEM = "standard"
EXPERT = "expert"  # the system with no rules
STYLE_LETTERS = "nso", "swo", "54", "wo"  # for one club, one notrump, one of a major and two diamonds
UNKNOWN_STYLE = "????"
_BASES = {**SHIPPED, "common": _FOLDER / "common.toml"}  # what a file may extend by name
_OTHER_NAMES = {"sayc": "standard", "two-over-one": "2/1", "2over1": "2/1"}
_CHANGES = re.compile(r"(?:^|\s+)([+-])\s?(\w[\w'-]*)$")  # the last, such as " -drury"
_SIZE_LIMIT = 100_000  # bytes
_MOST_FILES = 8  # in a chain of files that extend one another
_ABOUT_KEYS = "title", "source", "simplifications", "description", "extends", "conventions", "style"
_KEYS = *_ABOUT_KEYS, "opening", "notrump", "notrump-rebid", "after", "when"
_CONVENTION_KEYS = "summary", "names", "needs", "includes", "rivals", "layer", "five-card-majors"

Fields = Mapping[str, object]
Entry = TypeVar("Entry")


class UnknownKeyWarning(UserWarning):
    """A system file has a key that means nothing, and is passed over."""


class SystemFile(NamedTuple):
    name: str
    fields: Fields
    path: Path

    @property
    def is_shipped(self) -> bool:
        return _is_ours(self.path)

    @property
    def sort_key(self) -> str:
        return self.text("title").removeprefix("The ").lower()

    def text(self, key: str) -> str:
        return printable(one_line(str(self.fields.get(key, ""))))

    def names(self, key: str) -> list[str]:
        """A field that holds a name or a list of them."""
        value = self.fields.get(key, [])
        return [str(each) for each in (value if isinstance(value, list) else [value])]


class SystemFiles(NamedTuple):
    name: str
    own: list[SystemFile]  # the system's file, after all that it extends
    conventions: list[SystemFile]

    @property
    def in_order(self) -> list[SystemFile]:
        """A later file's rules replace an earlier one's, so the conventions come before a user's own files."""
        shared = {name: each for each in self.conventions for name in each.names("includes")}
        return [
            *(each for each in self.own if each.is_shipped),
            *starmap(_included, shared.items()),
            *self.conventions,
            *(each for each in self.own if not each.is_shipped),
        ]

    @property
    def style(self) -> str:
        style = UNKNOWN_STYLE
        for file in self.own:
            style = str(file.fields.get("style", style))
            if not re.fullmatch("".join(f"[{letters}?]" for letters in STYLE_LETTERS), style):
                choices = ", ".join(STYLE_LETTERS)
                raise BridgeError(
                    f'{file.name}: a style is four letters, such as "ns5w": one each of {choices}, or ?'
                )
        return style


def _included(name: str, convention: SystemFile) -> SystemFile:
    """A file that several conventions share. It takes the title of the one that is played."""
    shared = _file(name, _FOLDER / "conventions" / "shared" / f"{name}.toml")
    return shared._replace(fields={**shared.fields, "title": convention.text("title")})


def is_expert(source: str | os.PathLike[str] | None) -> bool:
    return source is not None and os.fspath(source).strip().lower() == EXPERT


def is_shipped(source: str) -> bool:
    """Whether a name is that of a shipped system, with any conventions added or taken away."""
    return _base_name(_without_changes(source, None)[0]) in SHIPPED


def system_files(source: str | os.PathLike[str]) -> SystemFiles:
    """Those of a shipped system or a file, with any conventions that its name adds or takes away."""
    name = printable(os.fspath(source))
    own, changes = list[SystemFile](), list[list[str]]()  # each change is a file's or a name's list of them
    wanted, folder = os.fspath(source), Path()
    while True:
        base, asked = _without_changes(wanted, folder)
        changes.insert(0, asked)
        if is_expert(base):
            if not own:
                raise BridgeError(f"{EXPERT} has no rules to add to; start from {listing(SHIPPED, 'or')}")
            break
        path = _BASES.get(_base_name(base), folder / base)
        try:
            own.insert(0, _file(printable(base), path))
        except BridgeError as error:
            raise BridgeError(f"{name} extends {error}" if own else str(error)) from None
        changes.insert(0, own[0].names("conventions"))
        if (extended := own[0].fields.get("extends")) is None:
            break
        if not isinstance(extended, str) or len(own) == _MOST_FILES:
            cause = "goes round in a circle, or too deep" if isinstance(extended, str) else "is not a name"
            raise BridgeError(f'{name}: extends {cause}; write one such as extends = "standard"')
        wanted, folder = extended, path.parent
    played: dict[str, SystemFile] = {}
    for asked in changes:
        played = _changed(played, asked)
    found = SystemFiles(name, own, sorted(played.values(), key=lambda each: (each.text("layer"), each.name)))
    for each in found.conventions:
        if each.fields.get("five-card-majors") and found.style[2] == "4":
            raise BridgeError(f"{each.name} needs five-card majors, and {own[-1].name} opens four-card ones")
    return found


def _base_name(name: str) -> str:
    return _OTHER_NAMES.get(name.lower(), name.lower())


def _without_changes(source: str, folder: Path | None) -> tuple[str, list[str]]:
    """A system's name apart from the conventions after it. A file's own name may end like one of those."""
    base, changes = source.strip(), list[str]()
    if folder and os.path.isfile(folder / source):
        return source, []
    while found := _CHANGES.search(base):
        base, changes = base[: found.start()], [found[1] + found[2], *changes]
    return base or USUAL_SYSTEM, changes


def _changed(played: Mapping[str, SystemFile], changes: Iterable[str]) -> dict[str, SystemFile]:
    """Conventions by name. One that is added brings those that it needs, and takes the place of its rivals."""
    found, added = dict(played), list[SystemFile]()
    for change in changes:
        new = convention(change.lstrip("+-"))
        if change.startswith("-"):
            found = {
                name: each for name, each in found.items() if new.name not in (name, *each.names("needs"))
            }
            added = [each for each in added if each.name in found]
            continue
        if rival := next((each for each in added if _are_rivals(each, new)), None):
            raise BridgeError(f"{rival.name} and {new.name} cannot be played together; choose one")
        found = {name: each for name, each in found.items() if not _are_rivals(each, new)}
        found |= {name: convention(name) for name in (*new.names("needs"), new.name)}
        added.append(new)
    return found


def _are_rivals(one: SystemFile, other: SystemFile) -> bool:
    return other.name in one.names("rivals")


def convention(name: str) -> SystemFile:
    """A shipped convention, by its own name or another that players use for it."""
    if name in CONVENTIONS:
        return _file(name, CONVENTIONS[name])
    every = [convention(each) for each in CONVENTIONS]
    by_name = {_plain(word): each for each in every for word in (each.name, *each.names("names"))}
    if found := by_name.get(_plain(name)):
        return found
    near = get_close_matches(_plain(name), by_name) + [each for each in by_name if _plain(name) in each]
    names = list(dict.fromkeys(by_name[each].name for each in near))[:3]
    hint = f"did you mean {listing(names, 'or')}?" if names else f"choose from {listing(CONVENTIONS, 'or')}"
    raise BridgeError(f"there is no convention {quote(name)}; {hint}")


def _plain(name: str) -> str:
    """A name without its case, punctuation or plural."""
    return re.sub(r"[\W_]", "", name.lower()).removesuffix("s")


def _file(name: str, path: Path) -> SystemFile:
    return SystemFile(name, (_shipped_fields if _is_ours(path) else _fields)(name, path), path)


@lru_cache(maxsize=256)
def _is_ours(path: Path) -> bool:
    return path.is_relative_to(_FOLDER)


def _fields(name: str, path: Path) -> Fields:
    try:
        with open(path, "rb") as file:
            data = file.read(_SIZE_LIMIT + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        choices = f"; a system is {listing([*SHIPPED, EXPERT, 'a TOML file'], 'or')}"
        first, *others = name.replace("+", " ").split() or [name]
        if others and _base_name(first) in SHIPPED:
            choices = f'; put a space and + or - before each convention, as in "{first} +{others[0]}"'
        elif near := get_close_matches(name.lower(), CONVENTIONS, 1, cutoff=0.8):
            choices = f'; {near[0]} is a convention, which you add to a system as in "2/1 +{near[0]}"'
        raise BridgeError(f"{name}: {cause}{suggestion(name, [*SHIPPED, EXPERT]) or choices}") from None
    if len(data) > _SIZE_LIMIT:
        raise BridgeError(f"{name} is over the limit of 100 KB for a system")
    try:
        return lowered(tomllib.loads("".join(decode([data]))))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise BridgeError(f"{name} is not TOML: {printable(str(error))}") from None


_shipped_fields = cache(_fields)


def lowered(table: object) -> Fields:
    """A table with its keys in lower case; anything else has none."""
    return {key.lower(): value for key, value in table.items()} if isinstance(table, dict) else {}


def check_keys(fields: Fields, place: str, known: Sequence[str] = _KEYS + _CONVENTION_KEYS) -> None:
    for key in fields:
        if key not in known:
            message = f"{place}: the key {quote(key)} is unknown, and is ignored{suggestion(key, known)}"
            warnings.warn(message, UnknownKeyWarning, stacklevel=1)


def overlaid(
    base: Sequence[Entry], changes: Sequence[Entry], call: Callable[[Entry], Hashable]
) -> list[Entry]:
    """Rules with a later file's changes, which stand where the first rule for their call stood. New calls go first."""
    old, changed = set(map(call, base)), set(map(call, changes))
    found, placed = [each for each in changes if call(each) not in old], set[Hashable]()
    for entry in base:
        if (key := call(entry)) not in changed:
            found.append(entry)
        elif key not in placed:
            placed.add(key)
            found += [each for each in changes if call(each) == key]
    return found


def one_line(text: str) -> str:
    return re.sub(r"\s+", " ", text).strip()
