"""What people write beside a call to explain it: words in round brackets, and footnotes."""

import re
from collections.abc import Iterable, Mapping
from unicodedata import normalize

from bridge.auction import ALL_PASS, Call
from bridge.errors import BridgeError, quote, suggestion

_SIGNS = r"\*+|[†‡]+|[¹²³⁴-⁹]+"
_FOOTNOTE = re.compile(rf"\s*(?:\((\d+)\)|(\d)[.):](?=\s)|({_SIGNS}))[\s=:-]*(.*\w.*)")
_MARKED = re.compile(rf"(.*?)({_SIGNS})?")
_AFTER_CALL = re.compile(
    rf"(?P<call>[^\s()\[\]*†‡¹²³⁴-⁹]++)(?P<sign>{_SIGNS})?(?: *\((?P<note>[^()]+)\))?|\[[^\]]*+\]"
)
_RANGE = re.compile(r"\d\d?(?:[-–]\d\d?|\+)")


def without_footnotes(lines: Iterable[str]) -> tuple[list[str], dict[str, str]]:
    """The other lines, and each footnote's words by its number or sign."""
    others, footnotes = [], {}
    for line in lines:
        if (found := _FOOTNOTE.fullmatch(line)) and (found[1] or not _are_calls(found[4])):
            footnotes[normalize("NFKC", found[1] or found[2] or found[3])] = found[4].strip()
        else:
            others.append(line)
    return others, footnotes


def marked(call: str, bracketed: str | None, footnotes: Mapping[str, str]) -> tuple[str, str]:
    """A call without its footnote's sign, and its remark: that footnote, or what follows it in round brackets."""
    found = _MARKED.fullmatch(call)
    assert found
    sign = normalize("NFKC", found[2] or "")
    key = bracketed if bracketed and bracketed.isdigit() else sign
    if key.isdigit() and key not in footnotes:
        raise BridgeError(f"{quote(call)} has no note ({key}) below the grid")
    return found[1] + "!" * sign.startswith("*"), footnotes.get(key, bracketed or "")


def as_meaning(remark: str) -> str:
    """In square brackets. A bare range is of high-card points."""
    words = " ".join(re.sub(r"[\[\]]", " ", remark).split())
    return f"[{words}{' hcp' * bool(_RANGE.fullmatch(words))}]" if words else ""


def with_meanings(text: str) -> str:
    """A line of calls, with each remark as its call's meaning. The opponents' calls in round brackets stay."""
    lines, footnotes = without_footnotes(text.splitlines())

    def rewritten(found: re.Match[str]) -> str:
        note = found["note"]
        if not found["call"] or not (found["sign"] or note):
            return found[0]
        if note and _are_calls(note):
            return "".join([rewritten_call(found, None), " (", with_meanings(note), ")"])
        return rewritten_call(found, note)

    def rewritten_call(found: re.Match[str], note: str | None) -> str:
        call, remark = marked(found["call"] + (found["sign"] or ""), note, footnotes)
        return call + as_meaning(remark)

    return _AFTER_CALL.sub(rewritten, "\n".join(lines))


def _are_calls(text: str) -> bool:
    """Whether some words begin as calls do, slips and all."""
    first = re.split(r"[\s!*\[,-]", text.strip())[0]
    if _RANGE.match(text.strip()) or text.strip().isdigit() or re.match(r"\d+ [a-z]{3}", text.strip()):
        return False
    try:
        return bool(re.match(ALL_PASS + r"\b", text.strip()) or Call(first))
    except BridgeError:
        is_slip = first == text.strip() and bool(suggestion(first, ["pass", "double", "redouble"]))
        return is_slip or bool(re.fullmatch(r"\d\S{0,2}|.?", first))
