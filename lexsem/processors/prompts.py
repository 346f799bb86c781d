"""Usages -> text prompts -> the token ids of a pretrained model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from lexsem.encoders.alignment import align_usages
from lexsem.processors.definitions import CONTEXT_MARK, HINT_MARK, DefinitionProcessor, Source
from lexsem.processors.templates import format_template, truncate_example, validate_template
from lexsem.records import Usage

_MAX_PROMPT_TOKENS = 512


@dataclass(frozen=True, eq=False, kw_only=True)
class PromptProcessor(DefinitionProcessor):
    """The `Processor` of a pretrained `DefinitionModel`. A source is its hints, followed by the formatted prompt.

    Attributes:
        prompt: A format string with the field `{word}`, and optionally `{example}`.
        window: The number of an example's words that are kept on each side of its target.
        added_token_count: The number of the tokenizer's last tokens that the pretrained tokenizer lacks.
    """

    prompt: str
    window: int
    added_token_count: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        validate_template("model.prompt", self.prompt, {"word"}, {"example"})

    @property
    def added_token_ids(self) -> range:
        token_count = self.gloss_tokenizer.get_vocab_size()
        return range(token_count - self.added_token_count, token_count)

    def encode_glosses(self, glosses: Sequence[str]) -> list[list[int]]:
        """Returns the token ids of each gloss, with the special tokens that the tokenizer adds."""
        return list(self._tokenize_glosses(glosses))

    def _iterate_sources(self, usages: Sequence[Usage], hints: Sequence[list[list[int]]]) -> Iterator[Source]:
        prompts = [self._format_prompt(usage) for usage in usages]
        all_alignments = iter(align_usages(self.source_tokenizer, [span for spans in prompts for span in spans]))
        start_ids, end_ids = self._special_token_ids
        for spans, usage_hints in zip(prompts, hints, strict=True):
            alignments = [next(all_alignments) for _ in spans]
            window = alignments[0].select_window(_MAX_PROMPT_TOKENS)
            hint_ids = [token_id for token_ids in usage_hints for token_id in token_ids]
            prompt_marks = bytes(any(index in alignment.target for alignment in alignments) for index in window)
            yield Source(
                (*start_ids, *hint_ids, *alignments[0].crop_to_window(window).ids, *end_ids),
                CONTEXT_MARK * len(start_ids) + HINT_MARK * len(hint_ids) + prompt_marks + CONTEXT_MARK * len(end_ids),
            )

    def _format_prompt(self, usage: Usage) -> list[Usage]:
        """Returns the headword and the example's target, as spans of one prompt."""
        values = {"word": Usage.whole(usage.headword)}
        if self._uses_example(usage):
            values["example"] = truncate_example(usage, self.window)
        return format_template(self.prompt, values)

    @cached_property
    def _special_token_ids(self) -> tuple[list[int], list[int]]:
        """The ids that the tokenizer adds before a text, and after it."""
        encoding = self.source_tokenizer.encode("a")
        text_indices = [index for index, is_special in enumerate(encoding.special_tokens_mask) if not is_special]
        return encoding.ids[: text_indices[0]], encoding.ids[text_indices[-1] + 1 :]
