"""Trains word2vec and fastText with gensim."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

import numpy as np
import torch
from tqdm import tqdm

from lexsem.bounds import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, SettingsOf
from lexsem.encoders.trained.word2vec import Word2Vec
from lexsem.errors import InputError, report_missing_dependency, validate_choice
from lexsem.models.vectors.config import require_vocabulary
from lexsem.splits.text import TextSplits, split_sentence

type Architecture = Literal["cbow", "skipgram"]


def _get_gensim_class_path(settings: Mapping[str, Any]) -> str:
    return "gensim.models:FastText" if settings.get("subwords") else "gensim.models:Word2Vec"


def train_word2vec(
    splits: TextSplits,
    architecture: Architecture = "skipgram",
    dimension: PositiveInt = 256,
    subwords: bool = False,
    lowercase: bool = True,
    workers: NonNegativeInt | None = None,
    window: PositiveInt = 5,
    negative: PositiveInt = 5,
    min_count: NonNegativeInt = 5,
    sample: NonNegativeFloat = 1e-3,
    alpha: PositiveFloat = 0.025,
    epochs: PositiveInt = 5,
    min_n: NonNegativeInt | None = None,
    max_n: NonNegativeInt | None = None,
    bucket: NonNegativeInt | None = None,
    **gensim_settings: Annotated[Any, SettingsOf(_get_gensim_class_path)],
) -> Word2Vec:
    """Trains word vectors with negative sampling on the training sentences of `splits`.

    Args:
        splits: The text. `splits.seed` seeds the training.
        architecture: Whether the context predicts the word (`cbow`), or the word predicts its context (`skipgram`).
        dimension: The size of a vector.
        subwords: Whether to train fastText, which adds vectors of character n-grams.
        lowercase: Whether the text is converted to lower case.
        workers: The number of threads. None uses torch's thread count. Only 1 gives reproducible vectors.
        window: The maximum distance between a word and its context words. 0 would crash gensim.
        negative: The number of negative samples for each word.
        min_count: The minimum frequency of a word in the vocabulary.
        sample: The relative frequency above which words are subsampled. 0 disables subsampling.
        alpha: The initial learning rate.
        epochs: The number of passes over the text.
        min_n: The minimum length of a character n-gram. None uses gensim's default, as for the next two.
        max_n: The maximum length of a character n-gram.
        bucket: The number of hash buckets for n-grams.
        **gensim_settings: Other keyword arguments of gensim's `Word2Vec` or `FastText`.
    """
    with report_missing_dependency():
        from gensim import models
        from gensim.models.callbacks import CallbackAny2Vec

    validate_choice("model.architecture", architecture, Architecture)
    ngram_settings = {"min_n": min_n, "max_n": max_n, "bucket": bucket}
    ngram_settings = {name: value for name, value in ngram_settings.items() if value is not None}
    if ngram_settings and not subwords:
        raise InputError(
            f"model.{next(iter(ngram_settings))} is a setting of fastText, so it needs model.subwords=true."
        )
    model = (models.FastText if subwords else models.Word2Vec)(
        sg=int(architecture == "skipgram"),
        vector_size=dimension,
        workers=workers or torch.get_num_threads(),
        seed=splits.seed,
        window=window,
        negative=negative,
        min_count=min_count,
        sample=sample,
        alpha=alpha,
        epochs=epochs,
        **ngram_settings,
        **gensim_settings,
    )
    if model.hs or not negative:
        raise InputError(
            "Training uses negative sampling, so model.negative must be at least 1 and model.hs must be 0."
        )
    word_counts = splits.count_words(lowercase)
    require_vocabulary(sum(count >= min_count for count in word_counts.values()), min_count)
    # Each worker reads its own range of a file. An iterator would serialize them all on one Python thread.
    corpus_path = splits.directory / "words"
    with corpus_path.open("w", encoding="utf-8", newline="\n") as file:
        sentences = splits.iterate_training_texts()
        file.writelines(" ".join(split_sentence(sentence, lowercase)) + "\n" for sentence in sentences)
    model.build_vocab_from_freq(word_counts, corpus_count=splits.training_sentence_count)
    with tqdm(desc="Training", total=epochs, unit="epoch", disable=None) as progress_bar:
        callback = CallbackAny2Vec()
        callback.on_epoch_end = lambda _: progress_bar.update()
        model.train(corpus_file=str(corpus_path), total_words=word_counts.total(), epochs=epochs, callbacks=[callback])
    return _convert_gensim_model(model, architecture, lowercase)


def _convert_gensim_model(model: Any, architecture: Architecture, lowercase: bool) -> Word2Vec:
    vectors = model.wv
    has_ngrams = bool(getattr(vectors, "bucket", 0))
    config = {
        "words": "\n".join(vectors.index_to_key),
        "ngram_sizes": [vectors.min_n, vectors.max_n] if has_ngrams else [],
        "architecture": architecture,
        "window": model.window,
        "sample": model.sample,
        "lowercase": lowercase,
    }
    arrays = {"inputs": vectors.vectors, "outputs": model.syn1neg, "counts": vectors.expandos["count"].astype(np.int64)}
    if has_ngrams:
        arrays["ngrams"] = vectors.vectors_ngrams
    return Word2Vec(config, {name: torch.from_numpy(array) for name, array in arrays.items()})
