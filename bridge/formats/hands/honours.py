"""Honours in other languages."""

from collections.abc import Iterator, Sequence

from bridge.formats.hands.holdings import tidy

_HONOURS = {  # for A K Q J; the Swedish Kn is N here
    "French": "ARDV",
    "German": "AKDB",
    "Dutch": "AHVB",
    "Polish": "AKDW",
    "Danish": "EKDB",
    "Swedish": "EKDN",
    "Icelandic": "AKDG",
}


def translations(holdings: Sequence[str]) -> Iterator[tuple[str, list[str]]]:
    """The holdings in English, from each language that has all their letters."""
    ranks = [tidy(each).replace("KN", "N") for each in holdings]
    for language, honours in _HONOURS.items():
        if set("".join(ranks)) <= set(honours + "T98765432X"):
            yield language, [each.translate(str.maketrans(honours, "AKQJ")) for each in ranks]


def language_note(language: str) -> str:
    letters = " ".join(_HONOURS[language]).replace("N", "Kn")
    return f"read with {language} honours: {letters} for A K Q J"
