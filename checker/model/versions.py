"""Every stored format states its version, and a newer one is refused rather than misread or overwritten."""

from pathlib import Path

import msgspec

from checker.model.errors import CheckError, Fault


class _Versioned(msgspec.Struct):
    format: int


def require_format(path: Path, found: int, known: int, error: type[CheckError] = Fault) -> None:
    if found > known:
        raise error(f"{path} is in format {found}, which needs a newer stagecheck. Upgrade stagecheck.")


def decode_json[T](path: Path, text: str, shape: type[T], known: int, error: type[CheckError] = Fault) -> T:
    """The version is read first, because a newer file may have another shape."""
    require_format(path, msgspec.json.decode(text, type=_Versioned).format, known, error)
    return msgspec.json.decode(text, type=shape)
