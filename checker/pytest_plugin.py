"""The pytest plugin. Every run of pytest imports this, so it imports nothing more until it has found a workspace."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import pytest


def pytest_configure(config: "pytest.Config") -> None:
    here = config.invocation_params.dir
    if any((folder / ".stagecheck").is_dir() for folder in (here, *here.parents)):
        from checker.cli.pytest_cases import register

        register(config)
