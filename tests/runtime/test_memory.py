import subprocess
import sys
from importlib.util import find_spec

import pytest

# The handler is registered first, so it runs after lexsem's.
EXIT_SCRIPT = """
import atexit, sys
atexit.register(print, "Last handler", file=sys.stderr)
from lexsem.runtime.memory import configure_memory_allocation
configure_memory_allocation()
import triton
raise SystemExit("Error: expected")
"""


def test_exit_keeps_stderr_open_and_reports_no_leaks():
    if find_spec("triton") is None:
        pytest.skip("triton is not installed")
    process = subprocess.run([sys.executable, "-c", EXIT_SCRIPT], capture_output=True, text=True)
    assert (process.returncode, process.stderr) == (1, "Error: expected\nLast handler\n")
