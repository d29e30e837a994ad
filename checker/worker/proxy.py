"""An object that stands in for another, and passes for it with operators, `isinstance` and `inspect`."""

import inspect
from contextlib import suppress
from functools import lru_cache
from typing import Any, Protocol

_BINARY = ("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "divmod", "pow", "lshift", "rshift")

# Python looks these up on an object's type, and never asks the object.
SPECIAL = frozenset(
    f"__{name}__"
    for name in (
        *("call", "len", "iter", "next", "reversed", "contains", "getitem", "setitem", "delitem"),
        *("eq", "ne", "lt", "le", "gt", "ge", "hash", "bool", "repr", "str", "format", "bytes", "dir"),
        *(
            "neg",
            "pos",
            "abs",
            "invert",
            "int",
            "float",
            "complex",
            "index",
            "round",
            "trunc",
            "floor",
            "ceil",
        ),
        *("enter", "exit", "instancecheck", "subclasscheck", "fspath", "copy"),
        *(side + name for name in (*_BINARY, "and", "or", "xor") for side in ("", "r", "i")),
    )
)


class Handler(Protocol):
    """What a proxy passes everything on to."""

    real: Any

    def get(self, proxy: Any, name: str) -> Any: ...
    def set(self, name: str, value: Any) -> None: ...
    def operate(self, proxy: Any, name: str, args: tuple[Any, ...], options: dict[str, Any]) -> Any: ...


class Proxy:
    __slots__ = ("__weakref__", "handler")

    def __getattribute__(self, name: str) -> Any:
        handler = _handler(self)
        if name == "__wrapped__":
            return handler.real
        if name == "__mro_entries__" and isinstance(handler.real, type):
            return lambda bases: (handler.real,)
        if name == "__signature__" and isinstance(handler.real, type):
            with suppress(ValueError):  # `inspect` does not unwrap a class
                return inspect.signature(handler.real)
        if name.startswith("__") and name not in SPECIAL:
            return getattr(handler.real, name)
        return handler.get(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        _handler(self).set(name, value)

    def __delattr__(self, name: str) -> None:
        delattr(_handler(self).real, name)


_SLOT = vars(Proxy)["handler"]
_handler = _SLOT.__get__


def proxy_for(handler: Handler) -> Any:
    kind: Any = type(handler.real)
    proxy = _proxy_type(kind)()
    _SLOT.__set__(proxy, handler)
    return proxy


def real(value: Any) -> Any:
    return _handler(value).real if issubclass(type(value), Proxy) else value


@lru_cache(maxsize=256)
def _proxy_type(kind: type) -> type:
    """It has only the real type's special methods, so that `callable` and `Iterable` tell the truth."""
    members = {name: member for base in reversed(kind.__mro__) for name, member in vars(base).items()}
    body: dict[str, Any] = {name: members[name] and _passed_on(name) for name in SPECIAL & members.keys()}
    if "__dataclass_fields__" in members:
        body["__dataclass_fields__"] = members["__dataclass_fields__"]
    return type(kind.__name__, (Proxy,), body | {"__slots__": ()})


def _passed_on(name: str) -> Any:
    return lambda self, /, *args, **options: _handler(self).operate(self, name, args, options)
