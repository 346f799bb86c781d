"""Settings of the memory allocator and the garbage collector, for the processes of the `lexsem` command."""

import ctypes
import gc
import platform

_M_TRIM_THRESHOLD, _M_MMAP_MAX = -1, -4  # from glibc's malloc.h


def configure_memory_allocation() -> None:
    """Makes malloc retain up to 1 GiB of freed memory, and makes full garbage collections rare.

    By default, glibc returns every large tensor to the system, and the page faults of reallocating it take a quarter
    of a training step. A full collection traverses the libraries' million objects, and those collections take a
    quarter of a short command.
    """
    gc.set_threshold(2000, 10, 1000)
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_TRIM_THRESHOLD, 1 << 30)
        mallopt(_M_MMAP_MAX, 0)
