"""How an answer says which types its containers have, for a case with `types=True`.

The tuple (1, 2) is {"<type tuple>": [1, 2]}. So it is still plain data, and is compared as any other is.
"""

from typing import Any

START = "<type "


class Typed(list[Any]):
    """The items of a container, and the name of its type."""

    kind: str


def tagged(kind: str, items: Any) -> dict[str, Any]:
    return {f"{START}{kind}>": items}


def is_tag(key: object) -> bool:
    return isinstance(key, str) and key.startswith(START)


def untagged(value: Any) -> Any:
    """The value with a `Typed` list in place of each tag."""
    if isinstance(value, list):
        return list(map(untagged, value))
    if not isinstance(value, dict):
        return value
    match list(value.items()):
        case [(key, list(items))] if is_tag(key):
            typed = Typed(map(untagged, items))
            typed.kind = key[len(START) : -1][:40]
            return typed
    return {key: untagged(item) for key, item in value.items()}
