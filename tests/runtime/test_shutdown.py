import subprocess
import sys

import pytest

SCRIPT = """
import atexit, sys
from lexsem.runtime.shutdown import skip_finalization
with skip_finalization():
    atexit.register(print, "handler", end="")
    {statement}
"""


@pytest.mark.parametrize(
    ("statement", "status", "message"),
    [("pass", 0, ""), ("sys.exit(3)", 3, ""), ("sys.exit('Stopped.')", 1, "Stopped."), ("1 / 0", 1, "by zero")],
)
def test_skip_finalization_keeps_status_output_and_handlers(statement, status, message):
    completed = subprocess.run(
        [sys.executable, "-c", SCRIPT.format(statement=statement)], capture_output=True, text=True
    )
    assert (completed.returncode, completed.stdout) == (status, "handler")
    assert completed.stderr.strip().endswith(message)
