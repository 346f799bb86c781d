"""`lexsem compare`."""

from lexsem.checkpoints.stored_runs import StoredRun
from lexsem.cli.arguments import parse_list, validate_output_path
from lexsem.errors import InputError


def run_command(*directories: str, metric: str = "score", output: str | None = None, overwrite: bool = False) -> None:
    """usage: lexsem compare DIRECTORY... [metric=score,bleu] [output=FILE]

    Prints one row for each configuration among the runs and sweeps in these directories, with the mean and standard
    deviation over its seeds. Each configuration is tested against that of the first run, with a paired bootstrap over
    items and seeds, and with Holm's correction for the number of tests.

      metric=A,B      keys of metrics.json
      output=FILE     .txt, .csv, .xlsx, .tex, or .html with a plot; the table is printed in any case
      overwrite=true  replaces that file
    """
    if not directories:
        raise InputError("Name the directories of runs or of a sweep. See lexsem compare --help.")
    if overwrite and not output:
        raise InputError("overwrite=true has no effect without output=FILE.")
    path = validate_output_path(output, overwrite) if output else None
    runs = StoredRun.find_in_directories(directories)
    from lexsem.reporting.comparison import Comparison
    from lexsem.reporting.comparison_files import print_comparison, write_comparison

    comparison = Comparison.from_runs(runs, parse_list(metric) or ["score"])
    if path:
        write_comparison(comparison, path)
    print_comparison(comparison)
