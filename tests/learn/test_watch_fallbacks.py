"""The parts of `watch` that differ on Windows, where its tests have no pseudo-terminal."""

import os
import sys

import pytest

from checker.course.layout import load_course
from checker.learn.saves import Saves
from checker.system.keyboard import next_key


@pytest.mark.skipif(sys.platform != "win32", reason="elsewhere the terminal sends the signal")
def test_ctrl_c_interrupts_though_it_comes_as_a_key(monkeypatch):
    monkeypatch.setattr(os, "isatty", lambda descriptor: True)
    monkeypatch.setattr("msvcrt.getwch", iter("h\x03").__next__)
    assert next_key() == "h"
    with pytest.raises(KeyboardInterrupt):
        next_key()


def test_saves_are_seen_where_file_events_cannot_load(desk, monkeypatch):
    monkeypatch.setitem(sys.modules, "watchfiles", None)
    with Saves(desk.script, load_course(desk.course), poll=False) as saves:
        desk.save("changed = True\n")
        assert saves.outdated.wait(30)
