"""Run `python train.py --help` for the experiments. Once installed, this is `lexsem train`."""

from lexsem.cli import run_process

if __name__ == "__main__":
    run_process("train")
