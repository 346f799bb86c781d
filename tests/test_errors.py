import errno
import os
import sqlite3
import subprocess
import sys

import pytest

from lexsem.errors import FatalRunError, InputError, find_input_error

COMMAND = [sys.executable, "-c", "from lexsem.cli import run_process; run_process()"]


@pytest.mark.parametrize(
    ("error_number", "error_type"),
    [
        (errno.ENOSPC, FatalRunError),
        (errno.EACCES, FatalRunError),
        (errno.EROFS, FatalRunError),
        (errno.ENAMETOOLONG, InputError),
    ],
)
def test_find_input_error_converts_wrapped_os_error(error_number, error_type):
    wrapper = RuntimeError()
    wrapper.__cause__ = OSError(error_number, os.strerror(error_number), "out.csv")
    error = find_input_error(wrapper)
    assert type(error) is error_type
    assert "out.csv" in str(error) and os.strerror(error_number) in str(error)


def test_find_input_error_converts_sqlite_storage_error(tmp_path):
    with pytest.raises(sqlite3.OperationalError) as exception_info:
        sqlite3.connect(tmp_path / "missing/study.sqlite")
    assert "unable to open" in str(find_input_error(exception_info.value))


@pytest.mark.parametrize("error", [ValueError("bug"), TypeError("bug"), KeyError("bug")])
def test_find_input_error_returns_none_for_bug(error):
    assert find_input_error(error) is None


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_main_prints_one_error_line_when_stdout_is_full():
    with open("/dev/full", "w") as stdout:  # noqa: PTH123
        process = subprocess.run([*COMMAND, "results"], stdout=stdout, stderr=subprocess.PIPE, text=True)
    [line] = process.stderr.splitlines()
    assert (process.returncode, line[:23]) == (1, "Error: The disk is full")


def test_main_exits_silently_on_broken_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    process = subprocess.run([*COMMAND, "--help"], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (process.returncode, process.stderr) == (141, "")
