from lexsem.encoders.trained.character_tokenizer import CharacterTokenizer
from lexsem.encoders.trained.characters import CharacterAutoencoder
from lexsem.models.config import OptimizationConfig
from lexsem.models.vectors.characters import CharacterModule
from lexsem.processors.text import CharacterProcessor


def test_validation_accuracy_counts_an_unknown_character_as_an_error(monkeypatch):
    processor = CharacterProcessor(CharacterTokenizer("ab"))
    module = CharacterModule(CharacterAutoencoder(processor.tokenizer, 4, 4), OptimizationConfig())
    batch, decoded_ids = (
        processor.collate(processor.encode(words)) for words in (["a", "abb", "ba", "az"], ["a", "abb", "b", "az"])
    )
    monkeypatch.setattr(module.model, "reconstruct_tokens", lambda _: decoded_ids)
    assert module.score_validation([module.predict_validation_batch(batch, 0)])["validation/accuracy"] == 0.5
