"""The running checker and its libraries' versions, in a form that pip installs elsewhere."""

import base64
import hashlib
import io
import stat
import zipfile
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import checker
from checker.course.layout import names_under

# Bundles run on Linux, wherever they are made.
LINUX = {"sys_platform": "linux", "platform_system": "Linux", "os_name": "posix", "extra": ""}

# The package depends on these for the course that it ships, which a bundle's wheel does not hold.
FOR_SHIPPED_COURSE = {"scikit-learn", "scipy"}


def own_requirements() -> list[str]:
    """What the checker needs for any course, with markers."""
    lines = metadata.requires("stagecheck") or ()
    return [line for line in lines if Requirement(line).name not in FOR_SHIPPED_COURSE]


def requirements(libraries: Iterable[str]) -> str:
    """All that the checker and these libraries need, at the versions installed here."""
    lines: dict[str, str] = {}
    waiting = [*libraries, *own_requirements()]
    while waiting:
        wanted = Requirement(waiting.pop())
        name = canonicalize_name(wanted.name)
        if name in lines or (wanted.marker and not wanted.marker.evaluate(LINUX)):
            continue
        try:
            lines[name] = f"{name}=={metadata.version(name)}\n"
            waiting += metadata.requires(name) or ()
        except metadata.PackageNotFoundError:  # only Linux needs it, and this is not Linux
            lines[name] = f"{name}{wanted.specifier}\n"
    return "".join(sorted(lines.values()))


def wheel() -> tuple[str, bytes]:
    """A wheel's name and content. Unlike the released one it holds no course, and so no reference."""
    version = metadata.version("stagecheck")
    info = f"stagecheck-{version}.dist-info"
    package = Path(checker.__file__).parent
    files = {f"checker/{name}": (package / name).read_bytes() for name in names_under(package)}
    scripts = metadata.distribution("stagecheck").entry_points.select(group="console_scripts")
    described = {
        "METADATA": f"Metadata-Version: 2.1\nName: stagecheck\nVersion: {version}\n",
        "WHEEL": "Wheel-Version: 1.0\nGenerator: stagecheck\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        "entry_points.txt": "[console_scripts]\n" + "".join(f"{s.name} = {s.value}\n" for s in scripts),
    }
    files |= {f"{info}/{name}": text.encode() for name, text in described.items()}
    record = "".join(f"{name},sha256={_digest(content)},{len(content)}\n" for name, content in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    return f"stagecheck-{version}-py3-none-any.whl", zipped(files)


def zipped(files: dict[str, bytes]) -> bytes:
    """The same files give the same bytes."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or a zip made on Windows would lose its modes
            entry.external_attr = (stat.S_IFREG | mode(content)) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def mode(content: bytes) -> int:
    return 0o755 if content.startswith(b"#!") else 0o644


def _digest(content: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(content).digest()).decode().rstrip("=")
