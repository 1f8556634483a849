import os

import pytest

from bot.storage import files


@pytest.fixture
def large(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_BYTES_FREED_AT_ONCE", 2)
    (file := tmp_path / "large").write_text("whole")
    return file


def test_a_large_file_is_emptied(large):
    files.empty(large)
    assert large.read_text() == ""


@pytest.mark.parametrize("link", ["hardlink_to", "symlink_to"])
def test_a_file_that_lives_on_under_another_name_stays_whole(large, link):
    getattr(name := large.with_name("link"), link)(large)
    files.empty(name)
    assert large.read_text() == "whole"


def test_the_last_bytes_are_flushed_too(tmp_path, monkeypatch):
    (file := tmp_path / "copy").touch()
    flushed = []
    monkeypatch.setattr(files, "_SECONDS_BETWEEN_FLUSHES", 60)
    monkeypatch.setattr(os, "fsync", lambda _: flushed.append(file.read_text()))
    with files.flushed_as_written(file):
        file.write_text("whole")
    assert flushed == ["whole"]
