"""The advice on a call, in words and rows."""

from collections.abc import Mapping

from bridge.auction import Call
from bridge.contracts import Contract
from bridge.errors import plural
from bridge.reports.contracts import odds_text
from bridge.reports.worth import against_first, group_table, make_text, play_text, real_gain_text, too_few
from bridge.worth.advising import TRUST, Advice, CallRow
from bridge.worth.scoring import IMPS
from bridge.worth.verdicts import instead_at_matchpoints

HEADING = "Call", "Experts", "Score", "IMPs", "MPs", "Usually ends in", "Shows"
_SPOKEN = {"X": "Double", "XX": "Redouble"}
_ENDINGS, _RARE = 2, 0.1  # the most that are named for a call, and the share below which a second is not
_NEARLY_ALWAYS = 0.95  # the share of one ending, from which the chance over all endings may stand for its own
_MORE_EXPERTS = 0.1  # the share by which the experts must prefer another call, for that to need a reason


def spoken(call: Call) -> str:
    return _SPOKEN.get(call, call.symbol)


def _advised(advice: Advice) -> CallRow:
    return next(row for row in advice.rows if row.call == advice.best)


def _experts_prefer(advice: Advice) -> Call | None:
    """The experts' first choice, if clearly more of them make it than make the advised call."""
    call, share = advice.favourite or (None, 0)
    return call if share > _advised(advice).poll + _MORE_EXPERTS else None


def headline(advice: Advice) -> tuple[str, str]:
    """The call to make, and any other for matchpoints; then its share of experts, unless that argues against it."""
    call, other = spoken(advice.best), instead_at_matchpoints(advice.leads)
    if other:
        call += f" at IMPs, {spoken(advice.rows[other.best].call)} at matchpoints"
    if other or _experts_prefer(advice):
        return call, ""
    return call, f"The choice of an estimated {odds_text(_advised(advice).poll)} of experts"


def verdict(advice: Advice) -> str:
    """What to call and why; then the runner-up and the margin; then anything that would puzzle a player."""
    if doubt := too_few(advice, "a call"):
        return doubt
    sentences = _choice(advice), _reason(advice), _runner_up(advice), _experts(advice), _matchpoints(advice)
    return " ".join(f"{each[0].upper()}{each[1:]}." for each in sentences if each)


def _order(call: Call) -> str:
    return f"bid {call.symbol}" if call.level else spoken(call).lower()


def _choice(advice: Advice) -> str:
    call = advice.best
    if call in advice.objections:
        which = "scores best of these calls, but each breaks" if advice.leads else "breaks"
        return f"{spoken(call)} {which} your agreements: {advice.objections[call]}"
    name = advice.meanings[call].name if call in advice.meanings else ""
    return f"{_order(call)} ({name})" if name else _order(call)


def _reason(advice: Advice) -> str:
    """From the agreements; or if they are silent, from where the auction goes."""
    call, force = advice.best, advice.force
    if call in advice.objections:
        return ""
    shows, forcing = advice.meanings[call][1:] if call in advice.meanings else ("", "")
    quality = advice.book[2] if advice.book and advice.book[0] == call else ""
    if advice.is_nearest:
        reason = f"no call fits this hand, so this is the nearest{f': it shows {shows}' if shows else ''}"
    elif quality:
        reason = f"{'this shows' if quality == shows.removeprefix('usually ') else 'you have'} {quality}"
    elif advice.book and _is_alone(advice):
        reason = "this is your system's call"
    else:
        reason = ending_text(advice, call).replace("auction", "auction then")
    if force:
        reason = f"{force}. T{reason[1:]}" if reason.startswith("the auction") else f"{force}, and {reason}"
    return f"{reason}. It is {forcing}" if forcing and not force else reason


def ending_text(advice: Advice, call: Call) -> str:
    """Such as "the auction usually ends in 4♠ by South"."""
    place = [row.call for row in advice.rows].index(call)
    contract, share = next(iter(advice.endings[place].items()))
    where = f"ends in {contract.symbol} by {contract.declarer}" if contract else "is passed out"
    if contract and share >= _NEARLY_ALWAYS and advice.makes:
        where += f", which makes {make_text(advice.makes[place])} of the time"
    return f"the auction {'' if share > 0.99 else 'usually ' if share > 0.5 else 'most often '}{where}"


def _is_alone(advice: Advice) -> bool:
    """Whether the advised call was weighed only against calls that break the agreements."""
    return bool(advice.leads) and advice.rows[advice.leads[IMPS].rival].call in advice.objections


def _runner_up(advice: Advice) -> str:
    if not advice.leads:
        return f"it scores about {advice.rows[0].score:+z.0f}"
    _, place, gain, _ = advice.leads[IMPS]
    rival, amount = advice.rows[place].call, f"{abs(gain):.1f} IMPs a board"
    name = spoken(rival)
    if _is_alone(advice) and advice.best not in advice.objections:
        return "" if rival == _experts_prefer(advice) else f"{name} would break your agreements"
    if round(gain, 1) > 0:
        return f"{'it is close: ' * advice.is_close}{name} is next best, and loses {amount}"
    margin = f"{name} {f'gains {amount}' if round(gain, 1) else 'does as well'} on these deals"
    if rival in advice.deferred:
        return f"{margin}, but you can still bid it later, when you know more"
    if not round(gain, 1):
        return f"it is close: {margin}" if advice.is_close else f"{margin}, but it is a less usual call"
    doubt = "but it is a less usual call, and most of such a gain is lost at a real table"
    return f"{'it is close: ' * advice.is_close}{margin}, {doubt}"


def _experts(advice: Advice) -> str:
    """Why the advised call is not the one that most experts would make."""
    if not (call := _experts_prefer(advice)) or advice.best in advice.objections:
        return ""
    opening = f"more experts would {_order(call)}"
    if call in advice.objections:
        return f"{opening}, but their agreements are not yours: {advice.objections[call]}"
    if not (row := next((each for each in advice.rows if each.call == call), None)):
        return f"{opening}, which was not among the calls named"
    if row.imps >= _advised(advice).imps:
        return f"{opening}, but their systems differ, and it is less usual in yours"
    return f"{opening}, but it does worse on these deals"


def _matchpoints(advice: Advice) -> str:
    if not (other := instead_at_matchpoints(advice.leads)):
        return ""
    call, rival = (advice.rows[place].call for place in other[:2])
    return f"at matchpoints, {_order(call)} instead: it scores {other.mean:.0%} against {spoken(rival)}"


def explanation(advice: Advice, call: Call, estimate: str = "") -> str:
    """A call's meaning; where the agreements do not say what it shows, the `estimate` of that."""
    if call not in advice.meanings:
        return estimate
    meaning = advice.meanings[call]
    return str(meaning._replace(shows=meaning.shows or estimate))


def ending(contract: Contract | None) -> str:
    return f"{contract.symbol} {contract.declarer.letter}" if contract and contract.declarer else "pass-out"


def table(advice: Advice, shows: Mapping[Call, str]) -> list[list[str]]:
    """A row under HEADING for each call. `shows` has estimates for those that the agreements do not describe."""
    found = []
    for place, (row, endings) in enumerate(zip(advice.rows, advice.endings, strict=True)):
        usual = [each for rank, each in enumerate(endings.items()) if not rank or each[1] >= _RARE][:_ENDINGS]
        found.append(
            [
                row.call.symbol,
                odds_text(row.poll),
                *against_first(place, row),
                ", ".join(f"{ending(contract)} {share:.0%}" for contract, share in usual),
                f"Breaks your agreements: {advice.objections[row.call]}"
                if row.call in advice.objections
                else explanation(advice, row.call, shows.get(row.call, "")),
            ]
        )
    return found


def groups(advice: Advice, measure: str) -> list[list[str]]:
    """A heading, then a row for each value: each call's score and, after the first, its IMPs."""
    names = [row.call.symbol for row in advice.rows]
    return group_table(advice.groups, measure, names, lambda row: f"{row.score:+z.0f}")


def basis(advice: Advice) -> str:
    margin = max(row.imps_margin for row in advice.rows)
    against = (
        f" IMPs and matchpoints (MPs) are against the first row; sampling may be out by {margin:.1f} IMPs. "
        f"{real_gain_text(TRUST.real_share)}"
    )
    return (
        f"Estimated from {plural(advice.deals, 'deal')} fitted to the auction, each bid to its end by a model that "
        f"keeps to the agreements. Another model gives the experts' shares.{against if advice.leads else ''} "
        f"{play_text(advice.play, solved=advice.solved)}"
    )
