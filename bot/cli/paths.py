"""Paths as people type them."""

from pathlib import Path

from rulesets.kernel import Refusal


def expanded(path: Path) -> Path:
    try:
        return path.expanduser()
    except RuntimeError:
        raise Refusal(f"{path} begins with ~, but names no account's home folder. For your own, write ~/") from None
