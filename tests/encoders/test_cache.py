import hashlib
import shutil
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from lexsem import Encoder, InputError, Usage
from lexsem.encoders.cache import VectorCache
from lexsem.runtime.storage import compute_fingerprint
from tests import tiny_models

USAGES = [Usage("the river bank", 10, 14), Usage("the river bank", 4, 9), Usage("la banque", 3, 9)]

WRITER_SCRIPT = """
import os, sys, pathlib, numpy as np
from lexsem.encoders.cache import VectorCache

def generate_keys(start):
    for key in range(start, start + 100):
        if key == int(sys.argv[3]):
            os._exit(9)
        yield str(key)

cache = VectorCache(pathlib.Path(sys.argv[1]), 8192, 1e9)
for start in range(int(sys.argv[2]), int(sys.argv[2]) + 300, 100):
    vectors = np.arange(start, start + 100, dtype=np.float32)[:, None, None].repeat(8192, 2)
    cache.write_vectors(generate_keys(start), [0], vectors)
"""


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "cache"))


def test_cache_hit_loads_no_model_and_returns_identical_vectors(tiny_model):
    expected = Encoder(tiny_model()).embed(USAGES, "all")
    encoder = Encoder(tiny_model())
    encoder.pretrained.load_body = encoder.pretrained.load_tokenizer = None
    np.testing.assert_array_equal(encoder.embed(USAGES[::-1], [3, 1]), expected[::-1][:, [3, 1]])


@pytest.mark.parametrize(
    "changed_options",
    [
        {"pooling": "sum"},
        {"scope": "window"},
        {"scope": "window", "window": 1},
        {"precision": "bf16"},
        {"max_tokens": 9},
    ],
)
def test_cache_key_includes_the_options(tiny_model, changed_options):
    for options in ({"scope": "window", "window": 2}, {}, changed_options):
        options = {"precision": 32} | options
        cached = Encoder(tiny_model(), **options).embed(USAGES)
    np.testing.assert_array_equal(cached, Encoder(tiny_model(), cache=False, **options).embed(USAGES))


def test_cache_computes_missing_layers_and_joint_inputs(tiny_model):
    cached, uncached = Encoder(tiny_model(), precision=32), Encoder(tiny_model(), precision=32, cache=False)
    cached.embed(USAGES[:2], [1])
    np.testing.assert_allclose(cached.embed(USAGES, [1, 2]), uncached.embed(USAGES, [1, 2]), atol=1e-5)
    for _ in range(2):
        pairs = [USAGES[:2], USAGES[1:]]
        np.testing.assert_allclose(cached.embed_pairs(pairs, 1, True), uncached.embed_pairs(pairs, 1, True), atol=1e-5)


def test_cache_key_changes_with_the_model_files(tmp_path):
    directory = tiny_models.save_model(tmp_path / "model", seed=0)
    old_vectors, stale_encoder = Encoder(directory).embed(USAGES), Encoder(directory)
    tiny_models.save_model(directory, seed=1)
    assert not np.allclose(old_vectors, Encoder(directory).embed(USAGES), atol=0.01)
    with pytest.raises(InputError, match="changed after the encoder was created"):
        stale_encoder.embed(USAGES, [0])


def test_model_identity_covers_only_top_level_model_files(tiny_model, tmp_path):
    directory = shutil.copytree(tiny_model(), tmp_path / "model")
    checksums = [(path.name, hashlib.sha256(path.read_bytes()).hexdigest()) for path in sorted(directory.iterdir())]
    (directory / "README.md").write_text("A model.")
    (directory / "logs").mkdir()
    (directory / "logs" / "loss.json").write_text("[]")
    assert Encoder(directory).identity == compute_fingerprint(checksums)


def test_cache_keeps_complete_batches_under_concurrent_and_killed_writers(tmp_path):
    path = tmp_path / "vectors.sqlite"
    writers = [
        subprocess.Popen([sys.executable, "-c", WRITER_SCRIPT, path, *span]) for span in (["0", "-1"], ["200", "495"])
    ]
    assert [writer.wait() for writer in writers] == [0, 9]
    vectors = np.empty((500, 1, 8192), np.float32)
    assert VectorCache(path, 8192, 1e9).read_vectors(list(map(str, range(500))), [0], vectors) == list(range(400, 500))
    assert (np.arange(400) == vectors[:400, 0].T).all()


def test_cache_evicts_the_oldest_vectors(tmp_path):
    cache = VectorCache(tmp_path / "vectors.sqlite", 2, capacity_bytes=3 * (8 + 100))
    cache.write_vectors(list("abcde"), [0], np.ones((5, 1, 2), np.float32))
    assert cache.read_vectors(list("abcde"), [0], np.empty((5, 1, 2))) == [0, 1]


def test_log_probabilities_are_cached(tiny_model):
    usages = [Usage.from_marks(text) for text in ("the [[ice]] cream", "the [[river]] bank", "the [[ice]] cream")]
    expected = Encoder(tiny_model(), cache=False).log_probabilities(usages)
    Encoder(tiny_model()).log_probabilities(usages[1:2])
    np.testing.assert_allclose(Encoder(tiny_model()).log_probabilities(usages), expected, rtol=1e-5)
    encoder = Encoder(tiny_model())
    encoder.pretrained = SimpleNamespace(identity=encoder.pretrained.identity)  # A cache miss would now fail.
    np.testing.assert_allclose(encoder.log_probabilities(usages), expected, rtol=1e-5)
