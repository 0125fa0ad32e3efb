"""How the bot starts one of its own modules as a child process."""

import os
import sys


def child_command(module: str, *arguments: str) -> list[str]:
    return [sys.executable, "-P", "-m", module, *arguments]


def child_environment() -> dict[str, str]:
    """The child finds the same code, and is not given the token."""
    environment = {key: value for key, value in os.environ.items() if key != "DISCORD_TOKEN"}
    environment["PYTHONPATH"] = os.pathsep.join(filter(None, sys.path))
    return environment
