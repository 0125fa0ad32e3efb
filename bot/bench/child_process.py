"""Child processes that can reach the loopback server and nothing else, whatever their settings say."""

import asyncio
import os
import sys
from collections.abc import Mapping
from importlib import import_module
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

_HOST = "127.0.0.1"
_ADDRESSES = ("SPACEGM_API_URL", "SPACEGM_GATEWAY_URL")


def require_loopback(settings: Mapping[str, str]) -> None:
    for name in _ADDRESSES:
        if urlsplit(settings.get(name, "")).hostname != _HOST:
            raise RuntimeError(f"{name} must point at {_HOST}")


async def launch(
    module: str, arguments: list[str], settings: Mapping[str, str], folder: Path
) -> asyncio.subprocess.Process:
    """Run a module's `main` with these settings alone. `folder` must hold no `.env`. Its output comes by one pipe."""
    require_loopback(settings)
    inherited = {
        key: value for key, value in os.environ.items() if not key.upper().startswith(("SPACEGM_", "DISCORD_"))
    }
    return await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __name__, module, *arguments),
        cwd=folder,
        # It must find the same rulesets as this process.
        env={**inherited, "PYTHONPATH": os.pathsep.join(sys.path), **settings},
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )


def stay_on_loopback(event: str, arguments: tuple[Any, ...]) -> None:
    """An audit hook."""
    if event in ("socket.getaddrinfo", "socket.connect"):
        host = arguments[0] if event == "socket.getaddrinfo" else arguments[1][0]
        if host != _HOST:
            raise RuntimeError(f"this process may reach only {_HOST}")


if __name__ == "__main__":
    require_loopback(os.environ)
    sys.addaudithook(stay_on_loopback)
    import_module(sys.argv.pop(1)).main()
