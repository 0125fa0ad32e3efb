"""Copying a state for a move to be made on.

It goes by the fields' annotations, and shares whatever they show cannot change. So it is quicker than reading the JSON
again, or than `deepcopy`.
"""

from collections import Counter
from collections.abc import Callable
from copy import deepcopy
from enum import Enum
from functools import partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import BaseModel
from pydantic.fields import FieldInfo

M = TypeVar("M", bound=BaseModel)
_Copier = Callable[[Any], Any]

_SCALARS = frozenset({str, int, float, bool, bytes, NoneType})
_set_fields, _set_given, _set_extra, _set_private = (vars(BaseModel)[slot].__set__ for slot in BaseModel.__slots__)


def copy_of(model: M) -> M:
    """As if it had been stored and loaded: it has no cached properties, and fields that are not stored are reset."""
    copy: M = _COPIERS[type(model)](model)
    return copy


def _copier_of_model(kind: type[BaseModel]) -> _Copier:
    if kind.__pydantic_post_init__ or kind.model_config.get("extra") == "allow":
        return deepcopy
    names = set(kind.model_fields)
    stored = {name: field for name, field in kind.model_fields.items() if not field.exclude}
    changing = [(name, copy) for name, field in stored.items() if (copy := _copier_for(field.annotation))]
    reset = [(name, _maker_of_default(field)) for name, field in kind.model_fields.items() if name not in stored]
    reset = [(name, make) for name, make in reset if not kind.model_fields[name].is_required()]

    def copy_model(model: BaseModel) -> BaseModel:
        fields = model.__dict__.copy()
        if len(fields) > len(names):
            fields = {name: value for name, value in fields.items() if name in names}
        for name, copy in changing:
            fields[name] = copy(fields[name])
        for name, make in reset:
            fields[name] = make()
        twin = object.__new__(kind)
        _set_fields(twin, fields)
        _set_given(twin, names)
        _set_extra(twin, None)
        _set_private(twin, None)
        return twin

    return copy_model


def _maker_of_default(field: FieldInfo) -> Callable[..., Any]:
    return field.default_factory or partial(_copy_any, field.default)


def _copier_for(annotation: Any) -> _Copier | None:
    """None, if a value of this type can be shared."""
    if _never_changes(annotation, ()):
        return None
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _copier_for(arguments[0])
    if origin is list and arguments:
        copy_item = _copier_for(arguments[0])
        return (lambda items: [*map(copy_item, items)]) if copy_item else list
    if origin is dict and arguments:
        copy_value = _copier_for(arguments[1])
        return (lambda items: {key: copy_value(value) for key, value in items.items()}) if copy_value else dict
    if origin is Counter:
        return Counter
    return copy_of if isinstance(annotation, type) and issubclass(annotation, BaseModel) else _copy_any


def _never_changes(annotation: Any, within: tuple[type, ...]) -> bool:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Literal or annotation is Ellipsis or annotation in within:
        return True
    if origin is Annotated:
        return _never_changes(arguments[0], within)
    if origin in (Union, UnionType, tuple, frozenset):
        return bool(arguments) and all(_never_changes(argument, within) for argument in arguments)
    if origin or not isinstance(annotation, type):
        return False
    if issubclass(annotation, tuple) and hasattr(annotation, "_fields"):
        parts = annotation.__annotations__.values()
        return bool(parts) and all(_never_changes(part, (*within, annotation)) for part in parts)
    return annotation in _SCALARS or issubclass(annotation, Enum)


def _copy_any(value: Any) -> Any:
    kind = type(value)
    if kind in _SCALARS:
        return value
    if kind is list:
        return [*map(_copy_any, value)]
    if kind is dict:
        return {key: _copy_any(item) for key, item in value.items()}
    return _COPIERS[kind](value)


class _ByClass(dict[type, _Copier]):
    def __missing__(self, kind: type) -> _Copier:
        if issubclass(kind, BaseModel):
            self[kind] = _copier_of_model(kind)
        else:
            self[kind] = (lambda value: value) if _never_changes(kind, ()) else deepcopy
        return self[kind]


_COPIERS = _ByClass()
