"""A half-made move as a page shows it: values so far in; fields, wording, warning and readiness out."""

from dataclasses import replace
from typing import Any

from bot.ui.forms.form import Form
from rulesets.kernel import Action, Amounts, Field, Number, Option, Ranking, Ref, Refusal, Several, Text, Values
from rulesets.kernel.engine.journal import AHEAD
from rulesets.kernel.prompts.fields import Listed

Json = dict[str, Any]


def name_of(ref: Ref | None) -> str:
    """As a picture's groups are marked."""
    return f"{ref.kind}:{ref.id}" if ref else ""


def target_of(option: Option) -> str:
    """An option with no ref of its own stands for the card of that name, if a picture shows one."""
    return name_of(option.ref or Ref("card", option.value))


def option_json(option: Option) -> Json:
    return {
        "value": option.value,
        "label": option.label,
        "detail": option.detail,
        "limit": option.limit,
        "sign": option.sign,
        "barred": option.barred,
        "icon": option.icon.name if option.icon else "",
        "ref": name_of(option.ref),
    }


def settled(form: Form, *, guess: bool) -> Form:
    """With only legal values, and with whatever decides nothing filled in."""
    form = _with(form, _within_limits(form.action, form.draft.values)).with_forced_values()
    if guess:
        form = form.with_likely_values()
    # A number that is filled in can bring on further fields.
    while (values := _with_a_start(form.action, form.with_next_value().draft.values)) != form.draft.values:
        form = _with(form, values).with_forced_values()
    return form


def form_json(form: Form) -> Json:
    action, place = form.action, form.custom_id
    fields, values = action.progress(form.draft.values)
    wording = warning = problem = ""
    try:
        whole = action.clean(values)
        wording, warning = action.describe(whole), action.warn(whole) if action.warn else ""
    except Refusal as refusal:
        is_filled_in = all(field.optional or values.get(field.key) not in (None, [], {}) for field in fields)
        problem = str(refusal) if is_filled_in else ""
    finish = action.guide.finish if not form.draft.then and place.prompt != AHEAD else None
    return {
        "seat": place.seat,
        "prompt": place.prompt,
        "era": form.table.era(place.seat),
        "action": action.key,
        "label": action.label,
        "fields": [_field_json(field) for field in fields],
        "values": values,
        "later": [{"tag": tag, "action": move.action, "values": move.values} for tag, move in form.draft.then],
        "total": action.guide.total(values) if action.guide.total else "",
        "wording": wording,
        "warning": warning,
        "problem": problem,
        "finish": finish.label if finish else "",
    }


def _with(form: Form, values: Values) -> Form:
    return replace(form, draft=form.draft.with_values(values))


def _within_limits(action: Action, given: Values) -> Values:
    """A change to one field can lower what a later one allows. As much as still fits is kept."""
    values: Values = {}
    for field in action.fields(values):
        try:
            value = field.unfinished(_trimmed(field, given[field.key]))
        except (KeyError, Refusal):
            value = field.blank()
        if value == field.blank() and not field.optional:
            break
        values[field.key] = value
    # What lies past a gap counts again once the gap is filled.
    gap = [field.key for field in action.progress(values)[0] if field.key not in values]
    return {key: value for key, value in (given | values).items() if key not in gap and value is not None}


def _trimmed(field: Field, value: Any) -> Any:
    if isinstance(field, Number) and isinstance(value, int):
        return min(field.high, max(field.low, value))
    if not isinstance(field, Listed):
        return value
    most = {option.value: option.limit for option in field.offered()}
    if isinstance(field, Amounts) and isinstance(value, dict):
        return {item: max(0, min(count, most[item])) for item, count in value.items() if item in most}
    if isinstance(field, Several) and isinstance(value, list):
        return [item for item in value if item in most][: field.ceiling]
    return value


def _with_a_start(action: Action, given: Values) -> Values:
    """A stepper has to show some number."""
    fields, values = action.progress(given)
    if len(values) == len(fields) or not isinstance(last := fields[-1], Number) or last.low > last.high:
        return given
    return given | {last.key: _trimmed(last, last.now or 0)}


def _field_json(field: Field) -> Json:
    common = {"key": field.key, "label": field.label, "optional": field.optional}
    if isinstance(field, Number):
        return common | {"kind": "number", "low": field.low, "high": field.high, "sign": field.sign}
    if not isinstance(field, Listed):
        return common | {"kind": "text", "most": field.most if isinstance(field, Text) else 200}
    options = [option for option in field.options if option.limit > 0 or option.barred]
    common["options"] = [option_json(option) | {"ref": target_of(option)} for option in options]
    if isinstance(field, Amounts):
        return common | {"kind": "amounts", "all": field.offer_all}
    if isinstance(field, Several):
        return common | {
            "kind": "several",
            "least": field.least,
            "most": field.ceiling,
            "ranked": isinstance(field, Ranking),
        }
    return common | {"kind": "choice"}
