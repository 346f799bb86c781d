"""A synthetic dictionary whose glosses depend on the suffix, a tiny backbone that learns it, and synthetic pairs."""

from itertools import product

from lexsem.records import Entry, Usage, UsagePair

SYLLABLES = ["ba", "ké", "mo", "ri", "tu", "zo", "fa", "li"]
GLOSSES = {"ette": "Petit objet de bois.", "eur": "Celui qui chante.", "ment": "D'une manière très lente."}

BACKBONE = {
    "model_type": "m2m_100",
    "d_model": 32,
    "encoder_layers": 1,
    "decoder_layers": 1,
    "encoder_attention_heads": 2,
    "decoder_attention_heads": 2,
    "encoder_ffn_dim": 64,
    "decoder_ffn_dim": 64,
    "dropout": 0.0,
    "attention_dropout": 0.0,
    "encoder_layerdrop": 0.0,
    "decoder_layerdrop": 0.0,
}


def build_entries():
    """Returns 192 entries, of which every second one has an example."""
    combinations = product(SYLLABLES, SYLLABLES, GLOSSES.items())
    senses = [(first + second + suffix, gloss) for first, second, (suffix, gloss) in combinations]
    return [
        Entry(word, gloss, (f"Voici {'enfin ' * (index % 3)}le {word} du jour",) if index % 2 else ())
        for index, (word, gloss) in enumerate(senses)
    ]


def iterate_pairs():
    """Yields 80 pairs, whose label is 1 if the adjective in the second text is "river"."""
    nouns = ["bank", "cream", "café", "été", "banque", "ice", "known", "well", "la", "un"]
    frames = product(nouns, ("river", "near"), ("", " is near", " in the", " à la"))
    for index, (noun, adjective, continuation) in enumerate(frames):
        modifier, second = Usage.from_all_marks(f"the [[{adjective}]] [[{noun}]]{continuation}")
        first = Usage.from_marks(f"the [[{noun}]]{continuation}")
        split = "validation" if noun == "bank" else "test" if noun in ("cream", "café") else "train"
        yield UsagePair(first, second, float(adjective == "river"), str(index), split, modifier)
