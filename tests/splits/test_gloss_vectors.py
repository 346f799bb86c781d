from itertools import chain, product

import numpy as np
import pytest

from lexsem import Encoder, InputError, Usage
from lexsem.records import Entry
from lexsem.splits.gloss_vectors import GlossVectorSplitConfig

WORDS = ["".join(letters) for letters in product("bcr", "aeinr", "aekn")]  # In the tiny model's alphabet.


@pytest.fixture
def vectors_path(tmp_path):
    """A GloVe file with the vector [index, 1] for each of the first 40 words."""
    path = tmp_path / "glove.txt"
    path.write_text("".join(f"{word} {index} 1\n" for index, word in enumerate(WORDS[:40])))
    return str(path)


def test_split_records_keeps_the_senses_that_have_every_kind_of_vector(vectors_path):
    entries = [Entry(word, f"gloss of {word}") for word in [*WORDS, "baa bae"]]
    encoders = {"sgns": vectors_path, "random": "random"}
    config = GlossVectorSplitConfig(vectors="random", encoders=encoders, fractions=(1, 1, 1))
    splits = config.split_records(entries, language="en")
    items = list(chain.from_iterable(splits.items.values()))
    assert sorted(item.word for item in items) == sorted(WORDS[:40])
    assert all(item.vectors["sgns"].tolist() == [WORDS.index(item.word), 1] for item in items)
    assert splits.stack_vectors(items).shape == (40, 300)
    assert splits.ledger.dropped == {"without a vector": 21}
    assert len(splits.senses) == 61


@pytest.mark.parametrize("in_context", [False, True])
def test_in_context_applies_only_to_contextual_encoders(vectors_path, tiny_model, in_context):
    entries = [Entry(word, "a gloss", (Usage.from_marks(f"the [[{word}n]] is near"),)) for word in WORDS[:40]]
    encoder = Encoder(tiny_model(), precision=32)
    encoders = {"sgns": vectors_path, "bert": encoder}
    config = GlossVectorSplitConfig(encoders=encoders, in_context=in_context, fractions=(1, 1, 1))
    item = config.split_records(entries)["test"][0]
    usage = Usage.from_marks(f"the [[{item.word}n]] is near") if in_context else Usage.whole(item.word)
    np.testing.assert_allclose(item.vectors["bert"], encoder.embed([usage])[0, 0], atol=1e-5)
    assert item.vectors["sgns"][0] == WORDS.index(item.word)


def test_split_records_rejects_a_missing_kind_of_vector(vectors_path):
    config = GlossVectorSplitConfig(vectors="char", encoders={"sgns": vectors_path}, fractions=(1, 1, 1))
    with pytest.raises(InputError, match="the data has: sgns"):
        config.split_records([Entry(word, "x") for word in WORDS])


@pytest.mark.parametrize("shared_glosses", [True, False])
def test_shared_glosses_keeps_training_synonyms_of_held_out_words(shared_glosses):
    entries = [Entry(f"word{index}", f"sense {index // 2}") for index in range(200)]
    splits = GlossVectorSplitConfig(encoders={"any": "random"}, shared_glosses=shared_glosses).split_records(entries)
    training_glosses, test_glosses = ({item.gloss for item in splits[split]} for split in ("train", "test"))
    assert bool(training_glosses & test_glosses) == shared_glosses
