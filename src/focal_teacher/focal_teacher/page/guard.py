"""Holds every request to the Access rules, and every response to loading nothing from elsewhere."""

from urllib.parse import quote, unquote

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from focal_teacher.page.access import Access

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # A forgotten thumbnail must not live on in a browser's cache.
    "Cache-Control": "no-store",
}
_COOKIE = "focal_token"
_COOKIE_S = 365 * 24 * 3600


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        await (self._instead(Request(scope)) or self._app)(scope, receive, send_guarded)

    def _instead(self, request: Request) -> Response | None:
        access, is_visit = self._access, request.method == "GET" and request["path"] == "/"
        if refusal := access.refusal(request.headers, is_visit=is_visit):
            return JSONResponse({"detail": refusal}, 403)
        given = request.query_params.get("token", "")
        if access.token and is_visit and access.admits(given):
            # The token moves to a cookie, out of the address bar and the history.
            response = RedirectResponse("/", 303)
            response.set_cookie(_COOKIE, quote(given), _COOKIE_S, httponly=True, samesite="lax")
            return response
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        if access.admits(bearer) or access.admits(unquote(request.cookies.get(_COOKIE, ""))):
            return None
        return JSONResponse({"detail": "open the address with the token that Focal printed"}, 401)
