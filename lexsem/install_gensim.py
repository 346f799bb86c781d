"""`python -m lexsem.install_gensim` compiles gensim and installs it. It needs pip, and C and C++ compilers.

gensim has no wheel for this Python, and the C files in its source archive are too old to compile. Its wheels carry
newer ones, which replace them.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

_RELEASE = "gensim==4.4.0"
_ANY_WHEEL = ("--only-binary=gensim", "--python-version=3.13", "--platform=manylinux_2_28_x86_64")


def install_gensim() -> None:
    with TemporaryDirectory() as name:
        directory = Path(name)
        for options in (_ANY_WHEEL, ("--no-binary=gensim",)):
            _run_pip("download", "--no-deps", "--dest", name, *options, _RELEASE)
        shutil.unpack_archive(next(directory.glob("*.tar.gz")), directory)
        source = next(directory.glob("gensim-*/"))
        with ZipFile(next(directory.glob("*.whl"))) as wheel:
            wheel.extractall(source, [file for file in wheel.namelist() if file.endswith((".c", ".cpp"))])
        print("Compiling gensim, which takes a few minutes.", flush=True)
        _run_pip("install", str(source))


def _run_pip(*arguments: str) -> None:
    if status := subprocess.call([sys.executable, "-m", "pip", "--quiet", *arguments]):
        sys.exit(status)


if __name__ == "__main__":
    install_gensim()
