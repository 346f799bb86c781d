"""The labelled tokens of probes, which come from a tagged corpus or from masking subwords of running text."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.wordforms import get_lemma, normalize_word
from lexsem.encoders.transformer.encoder import Encoder
from lexsem.encoders.transformer.inputs import LocatedSpan, ModelInput
from lexsem.errors import InputError, validate_choice
from lexsem.records import SPLITS, AnnotatedUsage, Split, Usage
from lexsem.splits.assignment import assign_split, hash_to_unit_interval, make_split_assigner

type SplitUnit = Literal["sentence", "word"]

# A selected subword becomes the mask token or a random subword with these probabilities, and otherwise is unchanged.
_MASK_PROBABILITY = 0.8
_RANDOM_PROBABILITY = 0.1


@dataclass(frozen=True, slots=True)
class LabelledToken:
    """One item of a probing task.

    Attributes:
        target: What an encoder embeds: a usage, or a position in a corrupted input.
        label: The gold label.
        word: The form that the encoder reads at `target`.
        lemma: The lemma of `word`.
        text: The uncorrupted sentence.
        id: The id of the record, if it has one.
    """

    target: Usage | LocatedSpan
    label: str
    word: str
    lemma: str
    text: str
    id: str | None = None


type TokensBySplit = dict[Split, list[LabelledToken]]


def split_labelled_usages(
    records: Sequence[AnnotatedUsage],
    ledger: Ledger,
    language: str | None,
    split_by: SplitUnit,
    fractions: Sequence[float],
    seed: int,
    sentence_count: int | None,
) -> TokensBySplit:
    """Returns a token for each labelled record, in the split that it declares or else in one that a hash selects.

    Args:
        records: The usages. Those without a label are dropped.
        ledger: Counts the dropped records.
        language: The language code, for lemmatizing the records that have no lemma.
        split_by: Whether the splits share no `sentence`, or no `word` in any form of its lemma.
        fractions: The relative sizes of the train, validation and test splits.
        seed: Selects the splits and the sample.
        sentence_count: The number of sentences to sample. None keeps all.
    """
    by_word = validate_choice("datamodule.split_by", split_by, SplitUnit) == "word"
    labelled_records = [record for record in records if record.label is not None]
    if not labelled_records:
        raise InputError("A probe needs labels, and this data has none. In a table, add the column label.")
    if by_word and not language and not all(record.usage.lemma for record in records):
        raise InputError("datamodule.split_by=word needs lemmas. Add data.language=CODE or a lemma column.")
    ledger.drop("empty label", len(records) - len(labelled_records))

    texts = {record.usage.text for record in labelled_records}
    sampled_texts = set(sorted(texts, key=lambda text: hash_to_unit_interval(text, seed + 1))[:sentence_count])
    sampled_records = [record for record in labelled_records if record.usage.text in sampled_texts]
    ledger.drop("outside the sample of sentences", len(labelled_records) - len(sampled_records))

    select_split = make_split_assigner(fractions, seed, {record.split for record in sampled_records})
    splits: TokensBySplit = {split: [] for split in SPLITS}
    for record in sampled_records:
        usage = record.usage
        word, lemma = normalize_word(usage.word), get_lemma(usage, language)
        token = LabelledToken(usage, record.label or "", word, lemma, usage.text, record.id)
        splits[select_split(lemma if by_word else usage.text, record.split)].append(token)
    return splits


def remove_unambiguous_lemmas(splits: TokensBySplit, ledger: Ledger) -> TokensBySplit:
    """Returns the tokens whose lemma has two or more labels in the training split, and counts the others."""
    labels_by_lemma = defaultdict(set)
    for token in splits["train"]:
        labels_by_lemma[token.lemma].add(token.label)
    filtered_splits = {
        split: [token for token in tokens if len(labels_by_lemma[token.lemma]) > 1] for split, tokens in splits.items()
    }
    dropped_count = sum(map(len, splits.values())) - sum(map(len, filtered_splits.values()))
    ledger.drop("whose lemma has fewer than two labels in training", dropped_count)
    return filtered_splits


def split_masked_subwords(
    encoder: Encoder, texts: Sequence[str], masking_probability: float, fractions: Sequence[float], seed: int
) -> TokensBySplit:
    """Corrupts subwords as BERT's pretraining does, and returns a token for each, labelled with the original subword.

    Args:
        encoder: Its tokenizer must have a mask token.
        texts: The sentences. The splits share none.
        masking_probability: The probability of selecting a subword. Unknown tokens are never selected.
        fractions: The relative sizes of the train, validation and test splits.
        seed: Selects the splits and the corruption.
    """
    tokenizer, mask_id, unknown_id = encoder.inputs.tokenizer, encoder.inputs.mask_id, encoder.inputs.unknown_id
    if mask_id is None:
        raise InputError(f"{encoder.name} has no mask token.")
    regular_ids = sorted(set(tokenizer.get_vocab().values()) - set(tokenizer.get_added_tokens_decoder()))
    splits: TokensBySplit = {split: [] for split in SPLITS}
    text_inputs = encoder.inputs.encode_texts([[text] for text in texts])
    for text, ((token_ids, type_ids), [span]) in zip(texts, text_inputs, strict=True):
        rng, corrupted_ids = random.Random(f"{seed} {text}"), list(token_ids)
        selected_positions = [
            position for position in span if rng.random() < masking_probability and token_ids[position] != unknown_id
        ]
        for position in selected_positions:
            random_value = rng.random()
            if random_value < _MASK_PROBABILITY:
                corrupted_ids[position] = mask_id
            elif random_value < _MASK_PROBABILITY + _RANDOM_PROBABILITY:
                corrupted_ids[position] = rng.choice(regular_ids)
        model_input, split = ModelInput(tuple(corrupted_ids), type_ids), assign_split(text, fractions, seed)
        for position in selected_positions:
            label, subword = (tokenizer.id_to_token(ids[position]) or "" for ids in (token_ids, corrupted_ids))
            splits[split].append(LabelledToken(LocatedSpan(model_input, [position]), label, subword, subword, text))
    return splits
