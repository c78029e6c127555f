"""The routes, and the guards that keep other sites away from them."""

import mimetypes

from flask import Flask, Response, abort, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from bridge.reports.rendering import FOLDER
from bridge.web import progress
from bridge.web.form import render
from bridge.web.uploads import TOO_LARGE, UPLOAD_LIMIT
from bridge.web.views import boards, count, deal, odds, practice, replay, review, system, worth

REQUEST_LIMIT = UPLOAD_LIMIT + (1 << 16)  # room for the form around the file
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # with no-referrer, a browser sends our own forms with "Origin: null"
    "Cache-Control": "no-store",
}


def create_app(host: str = "127.0.0.1") -> Flask:
    # The Windows registry may say text/plain, which no browser runs.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__)
    app.config.update(
        TRUSTED_HOSTS=["127.0.0.1", "localhost", host],
        MAX_CONTENT_LENGTH=REQUEST_LIMIT,
        MAX_FORM_MEMORY_SIZE=REQUEST_LIMIT,
    )
    app.add_url_rule("/", "count", count.view)
    app.add_url_rule("/boards", "boards", boards.view, methods=["GET", "POST"])
    app.add_url_rule("/review", "review", review.view, methods=["GET", "POST"])
    app.add_url_rule("/worth", "worth", worth.view)
    app.add_url_rule("/deal", "deal", deal.view)
    app.add_url_rule("/odds", "odds", odds.view)
    app.add_url_rule("/practice", "practice", practice.view)
    app.add_url_rule("/system", "system", system.view)
    app.add_url_rule("/replay", "replay", replay.view)
    app.add_url_rule("/progress/<name>", "progress", progress.progress)
    app.add_url_rule("/static/paper.css", "paper", lambda: send_file(FOLDER / "paper.css"))
    app.before_request(_refuse_other_sites)
    app.after_request(_with_headers)
    app.register_error_handler(HTTPException, _problem)
    app.register_error_handler(progress.Abandoned, lambda _: ("", 204))  # nobody is there to read it
    return app


def _refuse_other_sites() -> None:
    """Another site may link here, but may not send forms or make the browser work for it unseen."""
    own = f"http://{request.host}"
    unseen = request.headers.get("Sec-Fetch-Dest", "document") != "document"
    foreign = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    if request.headers.get("Origin", own) != own or (foreign and unseen):
        abort(403, "BridgeHand answers only its own pages.")


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _problem(error: HTTPException) -> ResponseReturnValue:
    text = f"That is too large: {TOO_LARGE}." if error.code == 413 else error.description
    return render("problem", title=error.name, text=text), error.code or 500
