"""The page's own files, and the icons of every installed game. None of them holds anything of any table."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from aiohttp import web

from bot.tables.core import catalog
from rulesets.kernel.display.icon import every_icon

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "json": "application/json"}
_TYPES |= {"svg": "image/svg+xml", "woff": "font/woff"}


@dataclass(frozen=True)
class _File:
    body: bytes
    tag: str


def names() -> list[str]:
    return list(_files())


def respond(request: web.Request, name: str) -> web.Response:
    file = _files().get(name)
    if file is None:
        raise web.HTTPNotFound
    if any(tag.value == file.tag for tag in request.if_none_match or ()):
        response = web.Response(status=304)
    else:
        response = web.Response(body=file.body, content_type=_TYPES[name.rpartition(".")[2]])
    response.etag = file.tag
    return response


@cache
def _files() -> dict[str, _File]:
    found = [*(files("bot.web") / "page").iterdir(), *(files("spacegm_data") / "fonts").iterdir()]
    bodies = {file.name: file.read_bytes() for file in found if file.name.rpartition(".")[2] in _TYPES}
    bodies["icons.json"] = _icons()
    return {name: _File(body, hashlib.sha256(body).hexdigest()[:16]) for name, body in bodies.items()}


def _icons() -> bytes:
    # A game makes its icons as it is loaded.
    catalog.installed()
    return json.dumps({icon.name: vars(icon) for icon in every_icon()}, separators=(",", ":")).encode()
