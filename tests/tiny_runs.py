"""Small files of every kind, and the settings with which each kind of model trains on them in a second."""

import csv
import json
import random
from itertools import product

from tests import toy

WORDS = ["the", "river", "bank", "is", "near", "ice", "cream", "in", "la", "un"]


def write_files(directory):
    rng = random.Random(0)
    sentences = [rng.sample(WORDS, 6) for _ in range(300)]
    words = ["".join(letters) for letters in product("aber", "nick", "tlu")]
    pairs = [pair.shown() | {"label": pair.label, "split": pair.split} for pair in toy.iterate_pairs()]
    folds = [row | {"fold": "" if row["split"] == "validation" else int(row["id"]) % 2} for row in pairs]
    tables = {
        "dictionary": [
            {"word": entry.word, "gloss": entry.gloss, "example": "".join(entry.examples)}
            for entry in toy.build_entries()
        ],
        "english": [
            {"word": word, "gloss": " ".join(sentence)} for word, sentence in zip(words, sentences, strict=False)
        ],
        "pairs": pairs,
        "folds": folds,
        "usages": [
            {"text": " ".join(sentence), "index": index, "label": index > 0}
            for sentence in sentences[:100]
            for index in (0, 2)
        ],
    }
    for name, rows in tables.items():
        with (directory / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([list(rows[0]), *(row.values() for row in rows)])
    for name, lines in _build_lines(sentences, words, rng).items():
        (directory / name).write_text("\n".join(lines), encoding="utf-8")
    items = [
        {"id": f"en.trial.{index}", "word": word, "gloss": " ".join(sentence), "sgns": [rng.random() for _ in range(4)]}
        for index, (word, sentence) in enumerate(zip(words, sentences, strict=False))
    ]
    (directory / "codwoe.json").write_text(json.dumps(items))
    vectors = (" ".join([word, *(f"{rng.gauss(0, 1):.2f}" for _ in range(8))]) for word in words + WORDS)
    (directory / "vectors.txt").write_text("\n".join(vectors))


def _build_lines(sentences, words, rng):
    frames = [f"the the {{}} is in the {noun}" for noun in ("river", "ice", "cream", "well")]
    marked = [(index, frame.format(f"[[{word}]]")) for word in words for index, frame in enumerate(frames)]
    edges = list(product(["the", "in", "la", "un"], repeat=2))
    common = [
        (word, f"{left} [[{word}]] {right}", index) for word in WORDS[1:7] for index, (left, right) in enumerate(edges)
    ]
    return {
        "text.txt": map(" ".join, sentences),
        "frames.txt": [frame.format(word) for word in words for frame in frames],
        "synonyms.txt": [" ".join(words[index : index + 3]) for index in range(0, len(words), 2)]
        + [" ".join(WORDS[index:]) for index in range(7)],
        "analogies.txt": [": food", "ice cream river bank", "bank river cream ice"],
        "substitutes.csv": ["text,substitutes", *(f"{text},{'a;b' if index < 2 else 'c;d'}" for index, text in marked)],
        "paraphrases.csv": [
            "text1,text2,label",
            *(
                f"{frames[index].format(word)},{frames[index + 1].format(word)},yes"
                for word in words
                for index in (0, 2)
            ),
        ],
        "twice.csv": [
            "id,text1,text2,label",
            *(f"{index // 2},{text},[[ice]] is,{index % 3}" for index, text in marked[:4]),
        ],
        "others.csv": ["word,gloss", *(f"{word},the {word} is near" for word in words)],
        "senses.csv": ["text,label", *(f"{text},{index % 2 * (word > 'd')}" for word, text, index in common)],
        "rated.csv": ["text1,text2,label", *(f"{text},[[{word}]] is,{index % 4}" for word, text, index in common)],
        "kinds.csv": ["text1,text2,kind", "river bank,bank river,swap", "ice cream,the ice cream,longer"],
        "scales.csv": ["scale,text", "ice < cream = bank,the [[ice]] is", "near < river,"],
        "adjectives.csv": ["text,label", *(f"[[{word}]],{word[0] in 'ae'}" for word in words)],
        "cloze.csv": ["text,answers", "the [MASK] is near,bank;river"],
        "answers.csv": [
            "target,distractor,contexts,correct,time",
            *(
                f"{sentence[0]},{sentence[1]},___ {sentence[2]},{rng.random() < 0.7},{rng.uniform(2, 9):.1f}"
                for sentence in sentences
            ),
        ],
    }


def settings(directory, tiny_model):
    """Returns the overrides for each kind of model. All have dropout or other random draws."""

    def select_data(kind, name):
        return f"data={kind} data.path={directory}/{name}"

    sizes = " ".join(f"model.backbone.{key}={value}" for key, value in (toy.BACKBONE | {"dropout": 0.1}).items())
    generation = "model.generation.max_tokens=4 evaluation.judge=null"
    stream = f"{select_data('text', 'text.txt')} trainer.val_check_interval=6 datamodule.batch_tokens=64"
    targets = f"{select_data('dictionary', 'english.csv')} datamodule.fractions=[2,1,1]"
    no_early_stopping = "callbacks.early_stopping=null"
    reader = f"model=reverse_transformer model.width=16 epochs=30 {no_early_stopping}"
    lines = {
        "definitions": f"defmod_fr {select_data('dictionary', 'dictionary.csv')} {sizes} "
        f"model.vocabulary_size=330 model.meaning_encoder={tiny_model('model2vec')} {generation}",
        "pretrained": f"defmod_pretrained {targets} model.name={tiny_model('t5')} model.dropout=0.1 {generation}",
        "language_model": f"defmod_llm {targets} model.name={tiny_model('chat')} {generation}",
        "pairs": f"wic_cosdist {select_data('pairs', 'pairs.csv')} model.name={tiny_model()} "
        f"trainer.max_epochs=9 {no_early_stopping}",
        "reverse": f"revdict_en {targets} encoder.name={directory}/vectors.txt {reader}",
        "probes": f"probe {select_data('usages', 'usages.csv')} encoder.name={tiny_model()}",
        "context2vec": f"vectors_context2vec {stream} model.dimension=8",
        "characters": f"vectors_char {stream} model.dimension=8 datamodule.fractions=[1,1,1]",
        "electra": f"vectors_electra {stream} model.sizes.hidden_size=16 model.vocabulary_size=300",
    }
    return {
        kind: f"experiment={line} trainer.accelerator=cpu logger.mode=disabled".split() for kind, line in lines.items()
    }
