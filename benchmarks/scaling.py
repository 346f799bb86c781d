"""Time and peak memory at 100,000 and 1,000,000 rows: python benchmarks/scaling.py [NAME ...]

The rows are synthetic. Training takes 200 steps and the encoder is tiny, so the row count dominates the cost.
"""

import os
import random
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from processes import LEXSEM_COMMAND

ROW_COUNTS = (100_000, 1_000_000)
COMMANDS = {
    "dictionary": "train experiment=defmod_en data=dictionary data.path=rows.csv data.columns.example=text "
    "trainer.max_steps=200 datamodule.most_held_out=500 evaluation.judge=null logger.mode=disabled "
    "model.meaning_encoder=null model.generation.beams=4",
    "usages": "embed input=rows.csv encoder=tiny output=vectors.npz overwrite=true",
}


def write_rows(path: Path, row_count: int) -> list[str]:
    """Writes `row_count` rows to `path`, two for each word, and returns the subwords that cover them."""
    rng, syllables = random.Random(0), [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
    common_words = ["".join(rng.choices(syllables, k=2)) for _ in range(3000)]
    with path.open("w", encoding="utf-8") as file:
        file.write("word,gloss,text\n")
        for row in range(row_count):
            if not row % 2:
                word = "".join(rng.choices(syllables, k=5))
            gloss, before, after = (" ".join(rng.choices(common_words, k=size)) for size in (8, 4, 5))
            file.write(f"{word},{gloss},{before} [[{word}]] {after}\n")
    return common_words + syllables + [f"##{syllable}" for syllable in syllables]


def write_encoder(directory: Path, subwords: list[str]) -> None:
    import transformers

    vocabulary = {
        token: index
        for index, token in enumerate(dict.fromkeys(["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *subwords]))
    }
    sizes = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(directory)
    transformers.BertTokenizer(vocabulary).save_pretrained(directory)


def main() -> None:
    print("| Work | Rows | Seconds | Peak GB |\n|---|--:|--:|--:|")
    for row_count in ROW_COUNTS:
        with tempfile.TemporaryDirectory() as directory:
            write_encoder(Path(directory, "tiny"), write_rows(Path(directory, "rows.csv"), row_count))
            for name in sys.argv[1:] or COMMANDS:
                command = shlex.split(f"{LEXSEM_COMMAND} {COMMANDS[name]}")
                start = time.perf_counter()
                process = subprocess.Popen(command, cwd=directory, stdout=subprocess.DEVNULL)
                _, status, usage = os.wait4(process.pid, 0)
                if status:
                    sys.exit(f"The command {name!r} exited with status {os.waitstatus_to_exitcode(status)}.")
                print(
                    f"| {name} | {row_count:,} | {time.perf_counter() - start:.0f} | {usage.ru_maxrss / 1e6:.2f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
