import pytest
from hydra import compose, initialize_config_dir
from omegaconf import OmegaConf

from lexsem.cli.composed import register_resolvers
from lexsem.cli.config_sources import CONFIG_DIRECTORY
from lexsem.errors import InputError
from lexsem.runner.settings import resolve_config

ENGLISH_BERT, MULTILINGUAL_BERT = "google-bert/bert-base-uncased", "google-bert/bert-base-multilingual-cased"
MULTILINGUAL_MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def resolve_command(command):
    config_name, *overrides = command.split()
    register_resolvers()
    with initialize_config_dir(str(CONFIG_DIRECTORY)):
        return OmegaConf.create(resolve_config(compose(config_name, overrides)))


@pytest.mark.parametrize(
    ("command", "key", "expected"),
    [
        ("evaluate experiment=cosimlex", "encoder.name", ENGLISH_BERT),
        ("evaluate experiment=cosimlex data.language=null", "encoder.name", ENGLISH_BERT),
        ("evaluate experiment=cosimlex data.language=en-GB", "encoder.name", ENGLISH_BERT),
        ("evaluate experiment=cosimlex data.language=fi", "encoder.name", MULTILINGUAL_BERT),
        ("evaluate experiment=cosimlex data.language=am", "encoder.name", "FacebookAI/xlm-roberta-base"),
        ("evaluate experiment=cosimlex data.language=fi encoder.name=random", "encoder.name", "random"),
        ("evaluate experiment=cosimlex data.language=Finnish", "data.reader.language", "fi"),
        ("evaluate experiment=topsim_sentences data.language=fr", "encoder.name", MULTILINGUAL_MINILM),
        ("evaluate experiment=topsim_definitions", "encoder.name", "word2vec-sample"),
        ("evaluate experiment=topsim_definitions data=littre", "encoder.name", MULTILINGUAL_MINILM),
        ("train experiment=wic_cosdist data=mcl-wic data.language=en-fr", "model.name", MULTILINGUAL_BERT),
        ("train experiment=revdict_en data=littre", "model.gloss_encoder", MULTILINGUAL_MINILM),
        ("train experiment=defmod_en data=dictionary data.path=a.csv language=FR", "data.language", "fr"),
        (
            "train experiment=wic_classif data=semcor pairing=substitution data.language=de",
            "data.pairing.ranker.name",
            MULTILINGUAL_BERT,
        ),
    ],
)
def test_default_encoder_follows_the_normalized_language(command, key, expected):
    assert OmegaConf.select(resolve_command(command), key) == expected


def test_unknown_language_is_rejected():
    with pytest.raises(InputError, match="'xyzzy' is unknown"):
        resolve_command("evaluate experiment=cosimlex data.language=xyzzy")
