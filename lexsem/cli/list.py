"""`lexsem list`."""

from lexsem.cli.config_sources import read_group_options
from lexsem.cli.experiments import iterate_entries, list_experiments


def run_command() -> None:
    """usage: lexsem list

    Shows the experiments and the public data sets, and whether their data is on this machine. Missing data is
    downloaded on first use.
    """
    from rich import box
    from rich.console import Console
    from rich.table import Table

    from lexsem.corpora import catalog

    datasets = {name: catalog.get_dataset(name) for name in catalog.list_dataset_names()}
    statuses = {name: "present" if dataset.is_present() else "to download" for name, dataset in datasets.items()}
    experiment_table = Table("experiment", "command", "data", "what it does", box=box.SIMPLE_HEAD)
    data_options = read_group_options("data")
    for name, experiment in list_experiments().items():
        data = dict(iterate_entries(data_options, str(experiment.data)))
        status = statuses.get(data.get("dataset", ""), "yours" if "path" in data or not data else "generated")
        experiment_table.add_row(name, experiment.command or "", status, experiment.description)
    dataset_table = Table("data set", "data", "what it is", box=box.SIMPLE_HEAD)
    for name, dataset in datasets.items():
        dataset_table.add_row(name, statuses[name], dataset.title)
    experiment_table.columns[0].no_wrap = dataset_table.columns[0].no_wrap = True
    Console(markup=False, highlight=False).print(experiment_table, dataset_table)
