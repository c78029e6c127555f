"""The Review view."""

from bridge.web.form import Form


def view() -> str:
    return Form().page("problem", title="Review", text="")
