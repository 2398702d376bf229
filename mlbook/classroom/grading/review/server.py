"""The HTTP server of the review page.

It listens on the loopback address, and answers only under a random path that no other site knows.
"""

import json
import secrets
import threading
import urllib.parse
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from mlbook.classroom import ClassroomError
from mlbook.classroom.grading.review.session import Decision, ReviewSession
from mlbook.classroom.grading.storage import refresh_reports

LOOPBACK_ADDRESS = "127.0.0.1"
MAX_REQUEST_BYTES = 2_000_000
REFRESH_DELAY_SECONDS = 2  # Reports are rewritten once decisions have paused for this long.
STATIC_DIRECTORY = Path(__file__).parent / "static"
STATIC_FILES = {
    "": ("index.html", "text/html"),
    "review.css": ("review.css", "text/css"),
    "review.js": ("review.js", "text/javascript"),
    "render.js": ("render.js", "text/javascript"),
}
SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
        "img-src data:; frame-ancestors 'none'; base-uri 'none'; form-action 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class ReviewServer(ThreadingHTTPServer):
    def __init__(self, directory: Path, port: int = 0) -> None:
        self.session = ReviewSession(directory)
        self.session_lock = threading.Lock()
        self.token = secrets.token_urlsafe(24)
        self.report_error = ""
        self.refresh_timer: threading.Timer | None = None
        super().__init__((LOOPBACK_ADDRESS, port), ReviewRequestHandler)
        self.schedule_refresh(0)

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK_ADDRESS}:{self.server_port}/{self.token}/"

    def schedule_refresh(self, delay_seconds: float) -> None:
        if self.refresh_timer:
            self.refresh_timer.cancel()
        self.refresh_timer = threading.Timer(delay_seconds, self._refresh_reports)
        self.refresh_timer.start()

    def _refresh_reports(self) -> None:
        try:
            refresh_reports(self.session.directory)
            self.report_error = ""
        except (ClassroomError, OSError) as error:
            self.report_error = (
                f"Your decisions are saved, but the reports are out of date: {error}"
            )

    def server_close(self) -> None:
        super().server_close()
        if self.refresh_timer:
            self.refresh_timer.cancel()
            self.refresh_timer.join()

    def call_api(self, endpoint: str, arguments: Any) -> object:
        with self.session_lock:
            session, old_versions = self.session, dict(self.session.versions)
            session.reload_changed_files()
            if session.versions != old_versions:
                self.schedule_refresh(REFRESH_DELAY_SECONDS)
            match endpoint:
                case "students":
                    return session.list_students()
                case "notebook":
                    return session.get_notebook(arguments["group"], arguments["item"])
                case "state":
                    group_id = arguments.get("group")
                    response = {"group": group_id and session.get_group(group_id)}
                case "decide":
                    response = session.save_decision(Decision(**arguments))
                    self.schedule_refresh(REFRESH_DELAY_SECONDS)
                case _:
                    raise ClassroomError(f"There is no endpoint {endpoint!r}.")
            overview = session.get_overview()
            messages = [self.report_error, session.journal_warning, *overview["errors"]]
            overview["errors"] = list(filter(None, messages))
            return response | {"overview": overview}


class ReviewRequestHandler(BaseHTTPRequestHandler):
    server: ReviewServer
    timeout = 30

    def do_GET(self) -> None:
        if (path := self._authorize_request()) is None:
            return
        if path in STATIC_FILES:
            name, content_type = STATIC_FILES[path]
            self._send_response(HTTPStatus.OK, (STATIC_DIRECTORY / name).read_bytes(), content_type)
        else:
            self._send_json(HTTPStatus.NOT_FOUND, {"error": f"There is no {path!r}."})

    def do_POST(self) -> None:
        if (path := self._authorize_request()) is None:
            return
        try:
            length = int(self.headers["Content-Length"])
            if not 0 <= length <= MAX_REQUEST_BYTES:
                raise ClassroomError(
                    f"A request may have {MAX_REQUEST_BYTES:,} bytes; got {length}."
                )
            arguments = json.loads(self.rfile.read(length))
            result = self.server.call_api(path, arguments)
        except (ValueError, TypeError, KeyError, AttributeError, OSError) as error:
            self._send_json(HTTPStatus.BAD_REQUEST, {"error": str(error)})
        else:
            self._send_json(HTTPStatus.OK, result)

    def _authorize_request(self) -> str | None:
        """Return the path below the token, or refuse the request and return None."""
        token, _, path = urllib.parse.urlsplit(self.path).path[1:].partition("/")
        host = self.headers["Host"] or ""
        # A foreign Host is a site whose name resolves to this address (DNS rebinding).
        is_local_host = host.partition(":")[0] in (LOOPBACK_ADDRESS, "localhost")
        is_same_origin = self.headers["Origin"] in (None, f"http://{host}")
        has_token = secrets.compare_digest(token.encode(), self.server.token.encode())
        if is_local_host and is_same_origin and has_token:
            return path
        message = b"Open the whole address that `mlbook review` printed."
        self._send_response(HTTPStatus.FORBIDDEN, message, "text/plain")
        return None

    def _send_json(self, status: HTTPStatus, value: object) -> None:
        self._send_response(status, json.dumps(value).encode(), "application/json")

    def _send_response(self, status: HTTPStatus, body: bytes, content_type: str) -> None:
        self.send_response(status)
        self.send_header("Content-Type", f"{content_type}; charset=utf-8")
        self.send_header("Content-Length", str(len(body)))
        for name, value in SECURITY_HEADERS.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing: each request line holds the token."""
