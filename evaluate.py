"""Run `python evaluate.py --help` for the experiments. Once installed, this is `lexsem evaluate`."""

from lexsem.cli import run_process

if __name__ == "__main__":
    run_process("evaluate")
