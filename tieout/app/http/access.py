"""Who may use the server, and how much they may send."""

import asyncio
import hmac
import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from socket import gethostname

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tieout.app.http import errors
from tieout.app.http.home import SHORTEST_TOKEN, TOKEN_FORM
from tieout.domain.errors import InputError

_JSON_BYTES = 4 << 20
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?")
_HEADERS = {
    # Trusted Types keep the page from making HTML of any string. Reports have inline styles.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "img-src 'self' blob:; connect-src 'self'; frame-src blob:; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True, slots=True)
class Access:
    """`names` are what clients may call the server, and so is any address if it `is_open`."""

    token: str = field(repr=False)
    names: frozenset[str]
    is_open: bool
    upload_bytes: int

    @classmethod
    def on(
        cls, host: str, token: str, names: Iterable[str], upload_mb: int, *, is_users_token: bool
    ) -> "Access":
        """Other machines are let in only with a token of the user's, which is never printed."""
        is_open, given = not _is_loopback(host), {name.lower() for name in names}
        cure = 'python -c "import secrets; print(secrets.token_hex(24))" makes one'
        # A proxy in front of loopback lets others in as well.
        if (is_open or given) and not is_users_token:
            reach = f"--host {host}" if is_open else "--allow-host"
            raise InputError(f"{reach} lets other machines in, so set TIEOUT_TOKEN; {cure}")
        if not TOKEN_FORM.fullmatch(token):
            raise InputError(
                f"TIEOUT_TOKEN needs {SHORTEST_TOKEN} or more ASCII characters, no space; {cure}"
            )
        for name in given:
            if not re.fullmatch(r"[\w.-]+", name):
                raise InputError(f"--allow-host takes a name with no scheme or port, not {name!r}")
        own = {host.lower(), gethostname().lower()} if is_open else set()
        return cls(token, frozenset(given | own), is_open, upload_mb << 20)

    def check(self, path: str, headers: Headers) -> None:
        host = headers.get("host", "").lower()
        if not self._is_called(host):
            raise HTTPException(403, f"this server is not {host!r}; `--allow-host` adds a name")
        origin = headers.get("origin")
        if origin is not None and origin.lower() not in (f"http://{host}", f"https://{host}"):
            raise HTTPException(403, f"a page from {origin!r} may not use this server")
        if not path.startswith("/v1/"):
            return
        # Pictures and links carry no Origin.
        if headers.get("sec-fetch-site") in ("cross-site", "same-site"):
            raise HTTPException(403, "a page from another site may not use this server")
        scheme, _, token = headers.get("authorization", "").partition(" ")
        is_right = hmac.compare_digest(token.encode(), self.token.encode())
        if not (is_right and scheme.lower() == "bearer"):
            cause = (
                "send the server's token, as Authorization: Bearer TOKEN. It is in the file "
                "`token` in the corpus's home, unless the server was started with TIEOUT_TOKEN."
            )
            raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})

    def _is_called(self, host: str) -> bool:
        """A page elsewhere can point a name of its own at this server, but not an address."""
        parts = _HOST.fullmatch(host)
        name = (parts[1] or parts[2]) if parts else ""
        return name in self.names or _is_loopback(name) or (self.is_open and bool(_address(name)))


class Gate:
    """It refuses before a body is read, and stops reading one that grows past its limit."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, has_begun = Headers(scope=scope), False

        async def with_headers(message: Message) -> None:
            nonlocal has_begun
            if message["type"] == "http.response.start":
                has_begun = True
                caching = "no-store" if scope["path"].startswith("/v1/") else "no-cache"
                MutableHeaders(scope=message).update(_HEADERS | {"Cache-Control": caching})
            await send(message)

        try:
            self._access.check(scope["path"], headers)
            await self._app(scope, self._limited(receive, scope["path"], headers), with_headers)
        except HTTPException as refusal:
            response = errors.reply(refusal.status_code, refusal.detail, refusal.headers)
            await response(scope, receive, with_headers)
        except asyncio.CancelledError:  # Else uvicorn would print a traceback.
            if not has_begun:
                await errors.reply(503, "the server is stopping")(scope, receive, with_headers)
        except Exception as error:
            if has_begun:
                raise
            await errors.unexpected(error)(scope, receive, with_headers)

    def _limited(self, receive: Receive, path: str, headers: Headers) -> Receive:
        is_upload = path in ("/v1/documents", "/v1/check/file")
        left = limit = self._access.upload_bytes if is_upload else _JSON_BYTES
        cure = "`tieout serve --max-upload` raises it" if is_upload else "upload a file instead"
        too_large = HTTPException(413, f"the request is over the limit of {limit >> 20} MB; {cure}")
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > limit:
            raise too_large

        async def counted() -> Message:
            nonlocal left
            message = await receive()
            left -= len(message.get("body", b""))
            if left < 0:
                raise too_large
            return message

        return counted


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"
