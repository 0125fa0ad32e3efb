"""The process that `odds` starts. It answers each line of JSON with another, until its input closes."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from bot.children import serve
from bot.tables.core import catalog
from rulesets.kernel import Pack, Refusal


def answer(key: str, pack: str, options: str, attack: str, defend: str) -> dict[str, Any]:
    rules = catalog.find(key)
    try:
        return asdict(rules.odds(_loaded(key, pack), rules.options.model_validate_json(options), attack, defend))
    except Refusal as refusal:
        return {"refusal": str(refusal)}


@lru_cache(maxsize=4)
def _loaded(key: str, pack: str) -> Pack:
    return catalog.find(key).pack.model_validate_json(pack)


if __name__ == "__main__":
    serve(answer)
