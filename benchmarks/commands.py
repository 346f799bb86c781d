"""Times the short commands and the Python API, cold and warm: python benchmarks/commands.py DIRECTORY

DIRECTORY has the runs `defmod_fr` and `revdict_en` of `benchmarks/experiments.py large`. The inputs are the French
Wiktionary's words, GCIDE's glosses and MCL-WiC's sentences.
"""

import random
import shlex
import sys
import tempfile
from functools import partial
from pathlib import Path

from processes import LEXSEM_COMMAND, measure_cold_and_warm

from lexsem.corpora.corpus import Corpus
from lexsem.corpora.dictionaries.noraset import read_noraset
from lexsem.corpora.dictionaries.superwikt import read_superwikt
from lexsem.corpora.similarity.mcl_wic import read_mcl_wic
from lexsem.corpora.tables.writer import write_table

ROW_COUNTS = (1, 2000)
EXPECTED_STATUS_BY_ARGUMENTS = {
    "train --help": 0,
    "evaluate --help": 0,
    "predict --help": 0,
    "list": 0,
    "results {runs}": 0,
    "compare {runs}/defmod_fr {runs}/revdict_en": 0,
    "train experiment=defmod_fr model.markings=add": 1,
    "train experiment=defmod_fr model.marking=odd": 1,
    "train experiment=defmod_fr model.optimization.lr=fast": 1,
    "evaluate experiment=usim data=pairs data.path=nothing.csv": 1,
    "evaluate ckpt=nothing.ckpt": 1,
}
EMBED_SCRIPT = """import json; from lexsem import Encoder, Usage
Encoder().embed(Usage.from_marks(json.loads(line)["text"]) for line in open("usages.jsonl"))"""
PREDICT_COMMAND = f"{LEXSEM_COMMAND} predict"
TABLE_COMMANDS = {
    "`predict`, definitions": f"{PREDICT_COMMAND} ckpt={{runs}}/defmod_fr/checkpoints/best.ckpt input=words.jsonl",
    "`predict`, lookups": f"{PREDICT_COMMAND} ckpt={{runs}}/revdict_en/checkpoints/best.ckpt input=glosses.jsonl",
    "`embed`": f"{LEXSEM_COMMAND} embed input=usages.jsonl output=vectors.npz overwrite=true",
    "`Encoder().embed` in Python": shlex.join([sys.executable, "-c", EMBED_SCRIPT]),
}


def main() -> None:
    runs = shlex.quote(str(Path(sys.argv[1]).absolute()))
    pairs = Corpus(partial(read_mcl_wic, language="en"), "mcl-wic").read()
    tables = {
        "words": [{"word": entry.word} for entry in Corpus(read_superwikt, "superwikt-fr").read()],
        "glosses": [{"description": entry.gloss} for entry in Corpus(read_noraset, "noraset", source="gcide").read()],
        "usages": [{"text": pair.first.to_marked_text()} for pair in pairs],
    }
    with tempfile.TemporaryDirectory() as directory_name:
        directory = Path(directory_name)
        print("| Command | Cold | Warm |\n|---|--:|--:|")
        for arguments, expected_status in EXPECTED_STATUS_BY_ARGUMENTS.items():
            command = f"{LEXSEM_COMMAND} {arguments.format(runs=runs)}"
            cells = measure_cold_and_warm(command, command, directory, expected_status)
            print(f"| `{arguments.format(runs='DIRECTORY')}` | {cells} |")
        for row_count in ROW_COUNTS:
            for table, rows in tables.items():
                write_table(random.Random(0).sample(rows, row_count), directory / f"{table}.jsonl")
            for label, template in TABLE_COMMANDS.items():
                command = template.format(runs=runs)
                print(f"| {label}, {row_count:,} | {measure_cold_and_warm(command, command, directory)} |", flush=True)


if __name__ == "__main__":
    main()
