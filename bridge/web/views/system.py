"""The System view: each side's convention card, with the conventions as boxes to tick."""

from flask import request

from bridge.jobs.systems import card_of
from bridge.systems.files import CONVENTIONS, EXPERT, SHIPPED, USUAL_SYSTEM, convention, system_files
from bridge.web.form import Form


def view() -> str:
    form = Form()
    field = "their_system" if form.text("side") else "system"
    base, ticked = form.values.pop("base", None), request.args.getlist("convention")
    form.values.pop("convention", None)
    if base is not None and _chosen(form, field) is not None:
        with form.reading("base"):
            form.values[field] = _changed(_chosen(form, field) or "", base, ticked)
    name = _chosen(form, field) or (USUAL_SYSTEM if field == "system" else "")
    form.values["base"], has_rules = _base(name), name not in ("", EXPERT)
    return form.page(
        "system",
        address=form.address(base=""),
        bases=[(each, system_files(each).own[-1].text("title")) for each in SHIPPED],
        conventions=sorted(map(convention, CONVENTIONS), key=lambda each: each.sort_key) if has_rules else [],
        played=_played(name) if has_rules else [],
        card=card_of(name) if has_rules else None,
    )


def _chosen(form: Form, field: str) -> str | None:
    """The side's system as the address has it, which is empty for the opponents if they play the same."""
    name = form.system() if field == "system" else form.their_system() or ""
    return None if field in form.errors else name


def _base(name: str) -> str:
    if name in ("", EXPERT):
        return name
    path = system_files(name).own[-1].path
    return next(each for each, own in SHIPPED.items() if own == path)


def _played(name: str) -> list[str]:
    return [each.name for each in system_files(name).conventions]


def _changed(name: str, base: str, ticked: list[str]) -> str:
    """The shortest name for the system, as the form has changed it. A new base starts from its own conventions."""
    if base != _base(name) or base not in SHIPPED:
        return base if base in ("", EXPERT, *SHIPPED) else name
    before = _played(name)
    asked = [f"-{each}" for each in before if each not in ticked]
    asked += [f"+{convention(each).name}" for each in ticked if each not in before]
    usual, after = _played(base), _played(" ".join([name, *asked]))
    added = " ".join([base, *(f"+{each}" for each in after if each not in usual)])
    return " ".join([added, *(f"-{each}" for each in _played(added) if each not in after)])
