"""Conversion of texts to the inputs from which a `SentenceHead` computes sentence vectors."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from tokenizers import normalizers

from lexsem.encoders.scope import Scope
from lexsem.encoders.transformer.input_format import InputFormat
from lexsem.encoders.transformer.inputs import InputBuilder, ModelInput, TextInput
from lexsem.encoders.transformer.sentence_settings import SentenceSettings
from lexsem.records import Usage


class SentenceInputBuilder:
    """A builder of the inputs that sentence-transformers creates for `settings`, or if None, those of `InputBuilder`.

    `first_pooled_index` is the position at which pooling starts. It skips an excluded prompt, and a start token that
    lexsem added. The other arguments are those of `InputBuilder`.
    """

    def __init__(
        self,
        tokenizer: Any,
        config: Any,
        max_tokens: int | None,
        input_format: InputFormat,
        settings: SentenceSettings | None,
    ) -> None:
        if settings:
            input_format = replace(
                input_format, raw=True
            )  # The model was trained on its tokenizer's unmodified output.
            tokenizer.model_max_length = settings.max_tokens or tokenizer.model_max_length
            if settings.lowercase:
                backend = tokenizer.backend_tokenizer
                steps = [normalizers.Lowercase(), *([] if backend.normalizer is None else [backend.normalizer])]
                backend.normalizer = normalizers.Sequence(steps)
        self.builder = InputBuilder(tokenizer, config, max_tokens, input_format)
        self.prompt = settings.prompt if settings else ""
        self._prompt_end = self.builder.encode_texts([[self.prompt]])[0].spans[0].stop if self.prompt else 0
        excludes_prompt = settings and not settings.include_prompt
        self.first_pooled_index = self._prompt_end if excludes_prompt else int(self.builder.adds_start_token)

    def build_from_texts(self, texts: Sequence[str]) -> list[TextInput]:
        """Returns an input for each text, truncated at its end. Its one span excludes special tokens and the prompt."""
        return [
            TextInput(model_input, (range(max(span.start, self._prompt_end), span.stop),))
            for model_input, (span,) in self.builder.encode_texts([[self.prompt + text] for text in texts])
        ]

    def build_from_usages(self, usages: Sequence[Usage]) -> list[tuple[ModelInput, Sequence[int]]]:
        """Returns each usage's input and the positions of its text. A marked text is truncated around the target."""
        if not self.builder.marks:
            text_inputs = self.build_from_texts([usage.text for usage in usages])
            return [(model_input, spans[0]) for model_input, spans in text_inputs]
        offset = len(self.prompt)
        groups = [[Usage(self.prompt + usage.text, usage.start + offset, usage.end + offset)] for usage in usages]
        return list(self.builder.locate_spans(groups, Scope("sentence")))
