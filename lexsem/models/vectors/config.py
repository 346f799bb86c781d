"""The settings of the networks that learn from running text. Torch is imported only by the methods that build."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any

from annotated_types import Interval

from lexsem.bounds import NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, Probability, SettingsOf
from lexsem.errors import InputError
from lexsem.models.config import ModuleConfig
from lexsem.splits.text import TextSplits
from lexsem.splits.words import WordSplits

if TYPE_CHECKING:
    from lexsem.models.vectors.characters import CharacterModule
    from lexsem.models.vectors.context2vec import Context2VecModule
    from lexsem.models.vectors.electra import ElectraModule
    from lexsem.processors.text import CharacterProcessor, Context2VecProcessor, ElectraProcessor


@dataclass(frozen=True, kw_only=True)
class CharacterModuleConfig(ModuleConfig[WordSplits, "CharacterProcessor"]):
    """A new character autoencoder.

    Attributes:
        dimension: The size of a word's vector.
        embedding: The size of the character and position embeddings.
    """

    splits_type = WordSplits
    dimension: PositiveInt = 256
    embedding: PositiveInt = 64

    def build_processor(self, splits: WordSplits) -> CharacterProcessor:
        from lexsem.encoders.trained.character_tokenizer import CharacterTokenizer
        from lexsem.processors.text import CharacterProcessor

        return CharacterProcessor(CharacterTokenizer(splits.alphabet, splits.config.lowercase, splits.config.longest))

    def build_module(self, splits: WordSplits, processor: CharacterProcessor) -> CharacterModule:
        from lexsem.encoders.trained.characters import CharacterAutoencoder
        from lexsem.models.vectors.characters import CharacterModule

        model = CharacterAutoencoder(processor.tokenizer, self.dimension, self.embedding)
        return CharacterModule(model, self.optimization)


@dataclass(frozen=True, kw_only=True)
class Context2VecModuleConfig(ModuleConfig[TextSplits, "Context2VecProcessor"]):
    """A new context2vec, whose vocabulary has lower-case words and punctuation marks.

    Attributes:
        dimension: The size of the word and context vectors.
        negative: The number of negative samples for each word.
        min_count: The minimum frequency of a vocabulary entry in the training text.
        most_words: The maximum vocabulary size. The most frequent entries are kept.
        dropout: Applies to the hidden layer of the MLP.
    """

    splits_type = TextSplits
    dimension: PositiveInt = 256
    negative: PositiveInt = 10
    min_count: NonNegativeInt = 5
    most_words: PositiveInt = 100_000
    dropout: Probability = 0.0

    def build_processor(self, splits: TextSplits) -> Context2VecProcessor:
        from lexsem.processors.text import Context2VecProcessor
        from lexsem.processors.vocabularies import SPECIAL_TOKENS, UNKNOWN, build_word_tokenizer, count_words

        word_counts = count_words(splits.iterate_training_texts(), characters=True)
        vocabulary = {
            word: count for word, count in word_counts.most_common(self.most_words) if count >= self.min_count
        }
        require_vocabulary(len(vocabulary), self.min_count)
        token_counts = [0] * len(SPECIAL_TOKENS) + list(vocabulary.values())
        token_counts[UNKNOWN] = word_counts.total() - sum(vocabulary.values())
        return Context2VecProcessor(build_word_tokenizer(vocabulary, characters=True), token_counts)

    def build_module(self, splits: TextSplits, processor: Context2VecProcessor) -> Context2VecModule:
        from lexsem.encoders.trained.context2vec import Context2Vec
        from lexsem.models.vectors.context2vec import Context2VecModule

        model = Context2Vec(processor.tokenizer, self.dimension, self.negative, self.dropout)
        model.counts.copy_(model.counts.new_tensor(processor.token_counts))
        return Context2VecModule(model, self.optimization)


@dataclass(frozen=True, kw_only=True)
class ElectraModuleConfig(ModuleConfig[TextSplits, "ElectraProcessor"]):
    """A new ELECTRA, with a tokenizer that is trained on the training text.

    Attributes:
        sizes: Keyword arguments of the discriminator's `transformers.ElectraConfig`.
        vocabulary_size: The maximum number of subwords.
        lowercase: Whether the tokenizer converts text to lower case.
        generator_ratio: The generator's width as a fraction of the discriminator's.
        masking: The probability that a token is masked.
        discriminator_weight: The weight of the discriminator's loss, where the generator's is 1.
    """

    splits_type = TextSplits
    sizes: Annotated[dict[str, Any], SettingsOf("transformers:ElectraConfig")]
    vocabulary_size: NonNegativeInt = 8000
    lowercase: bool = True
    generator_ratio: PositiveFloat = 0.25
    masking: Annotated[float, Interval(gt=0, le=1)] = 0.15
    discriminator_weight: NonNegativeFloat = 50.0

    def build_processor(self, splits: TextSplits) -> ElectraProcessor:
        from lexsem.models.vectors.electra import build_electra_processor
        from lexsem.processors.vocabularies import train_subword_tokenizer

        tokenizer = train_subword_tokenizer(splits.iterate_training_texts(), self.vocabulary_size, self.lowercase)
        return build_electra_processor(tokenizer, self.sizes)

    def build_module(self, splits: TextSplits, processor: ElectraProcessor) -> ElectraModule:
        from lexsem.models.vectors.electra import Electra, ElectraModule
        from lexsem.models.vectors.local_attention import initialize_local_attention

        model = Electra(processor, self.sizes, self.generator_ratio, self.masking, self.discriminator_weight)
        initialize_local_attention(model.generator.electra)
        initialize_local_attention(model.backbone)
        return ElectraModule(model, self.optimization)


def require_vocabulary(word_count: int, min_count: int) -> None:
    """Raises `InputError` if `word_count`, the number of words with a frequency of at least `min_count`, is below 2."""
    if word_count < 2:
        raise InputError(f"Fewer than 2 words occur {min_count} times. Use more text, or lower model.min_count.")
