"""The pretrained models that are the defaults for each language. Importing this module does not import torch."""

ENGLISH_ENCODER = "google-bert/bert-base-uncased"

# Languages in XLM-R's training data that are absent from multilingual BERT's.
_XLM_R_ONLY_LANGUAGES = frozenset("am as eo gd ha km ku lo om or ps sa sd si so ug xh yi".split())  # noqa: SIM905


def get_default_encoder(language: str | None) -> str:
    """Returns the Hub name of a masked language model that was pretrained on `language`.

    Args:
        language: A normalized language code, or a pair such as `en-fr`. None means English.
    """
    if language in (None, "en"):
        return ENGLISH_ENCODER
    if _XLM_R_ONLY_LANGUAGES.intersection(str(language).split("-")):
        return "FacebookAI/xlm-roberta-base"
    return "google-bert/bert-base-multilingual-cased"


def get_default_sentence_encoder(language: str | None) -> str:
    """Returns the Hub name of a sentence-transformers model for `language`, given as to `get_default_encoder`."""
    if language in (None, "en"):
        return "sentence-transformers/all-MiniLM-L6-v2"
    return "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def get_default_word_vectors(language: str | None) -> str:
    """Returns the name of an encoder for isolated words for `language`, given as to `get_default_encoder`."""
    return "word2vec-sample" if language in (None, "en") else get_default_sentence_encoder(language)
