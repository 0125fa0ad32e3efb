"""Reading a message's JSON, whether it has plain content or is a tree of components."""

from collections.abc import Iterator

from discord import ComponentType

from bot.bench.payloads import Json


def components_in(holder: Json) -> Iterator[Json]:
    """Every component of a message at any depth, in reading order."""
    children = list(holder.get("components") or [])
    if "accessory" in holder:
        children.append(holder["accessory"])
    for child in children:
        yield child
        yield from components_in(child)


def text_in(message: Json) -> str:
    """Its content, its text displays and the alt text of the pictures among them."""
    parts = [message.get("content")]
    for component in components_in(message):
        match ComponentType(component["type"]):
            case ComponentType.text_display:
                parts.append(component["content"])
            case ComponentType.thumbnail:
                parts.append(component.get("description"))
            case ComponentType.media_gallery:
                parts += [picture.get("description") for picture in component["items"]]
    return "\n".join(part for part in parts if part)
