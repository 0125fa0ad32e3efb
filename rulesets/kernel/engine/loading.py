"""Loading stored models whole. Left to itself, pydantic drops a field that it does not know, without a word."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

M = TypeVar("M", bound=BaseModel)


class UnknownFields(Exception):
    """Stored data has fields that its model would drop. The message names them, and quotes none of their values."""

    def __init__(self, model: type[BaseModel], paths: list[str]) -> None:
        super().__init__(f"{model.__name__} has no place for the stored {', '.join(paths[:5])}")


def load_whole(model: type[M], stored: str | bytes | Mapping[str, Any]) -> M:
    """Validate JSON or a mapping, and fail if any field of it would be lost, at any depth."""
    try:
        if isinstance(stored, Mapping):
            return model.model_validate(stored, extra="forbid")
        return model.model_validate_json(stored, extra="forbid")
    except ValidationError as error:
        if not any(problem["type"] == "extra_forbidden" for problem in error.errors()):
            raise
    # A computed field, or one kept by `extra="allow"`, is unknown to validation but is written out again.
    if isinstance(stored, Mapping):
        fields, loaded = stored, model.model_validate(stored)
    else:
        fields, loaded = json.loads(stored), model.model_validate_json(stored)
    unstored = {name: fields.get(name) for name, field in model.model_fields.items() if field.exclude}
    if lost := list(_lost(fields, loaded.model_dump(mode="json") | unstored)):
        raise UnknownFields(model, lost)
    return loaded


def _lost(stored: object, kept: object, path: str = "") -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(kept, dict):
        for key, value in stored.items():
            if str(key) in kept:
                yield from _lost(value, kept[str(key)], f"{path}{key}.")
            else:
                yield f"{path}{key}"
    elif isinstance(stored, list) and isinstance(kept, list):
        for index, (value, twin) in enumerate(zip(stored, kept, strict=False)):
            yield from _lost(value, twin, f"{path}{index}.")
