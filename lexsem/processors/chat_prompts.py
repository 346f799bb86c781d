"""Usages -> chat messages, and replies -> glosses. This module needs no tokenizer and no torch."""

import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple, Self

from lexsem.bounds import NonNegativeInt, PositiveInt
from lexsem.errors import InputError
from lexsem.processors.chat_shots import ShotRetriever
from lexsem.processors.templates import format_template, truncate_example, validate_template
from lexsem.records import DefinedUsage, Usage
from lexsem.splits.definitions import DefinitionSplits

type Message = dict[str, str]  # The keys are `role` and `content`.

_UNKNOWN_LANGUAGE_NAME = "the language of the word"
# A chat template may supply the opening tag, and the length limit may remove the closing one.
_REASONING = re.compile(r"\A.*</think>|<think>.*\Z", re.DOTALL)
_MARKDOWN = re.compile(r"\A(?:[-*•]|#+|1[.)])\s+|\*\*|```\w*")
_INLINE_CODE = re.compile("`([^`']*)`")  # A single backtick opens a quotation in some dictionaries.
# Matches "Bank", "bank (noun)", "Sure!" and "Okay, here is the definition."
_HEADING = r".*:|{word}(?:\s*\([^)]*\))?|(?:sure|okay|certainly)(?:!|[,!] here .*)"
_QUOTED_TEXT = re.compile(r'"([^"]+)"|“([^”]+)”|«([^»]+)»')
# Matches "Definition:", "bank (noun):" and 'In this context, the word "bank" means'.
_LEAD_IN = (
    r"definition\s*:\s*|(?:in (?:this|the) (?:\w+ )?(?:context|sentence), )?(?:the (?:word|term|phrase) |the |an? )?"
    r"""["“«'*]?\s*{word}\s*["”»'*]?(?:\s*\([^)]*\))?(?:\s*:|\s+[-\u2013\u2014]\s|"""
    r"(?: in (?:this|the) (?:\w+ )?(?:context|sentence))? (?:means|refers to|is|are)\b:?)\s*"
)


class ChatPrompt(NamedTuple):
    """The input for one usage.

    Attributes:
        messages: The instruction, a question and an answer for each shot, and the question about the usage.
        spans: The (start, end) offsets of the definiendum in the last message's content.
    """

    messages: list[Message]
    spans: list[tuple[int, int]]


@dataclass(frozen=True)
class ChatPromptConfig:
    """The wording of a chat prompt. Each format string may have the field `{language}`, the language's English name.

    Attributes:
        instruction: The system message. None omits it.
        question: The user message for a word in context, with the fields `{word}` and, optionally, `{example}`.
        word_question: The user message for a word without context, with the field `{word}`.
        window: The number of an example's words that are kept on each side of its target.
        shots: The number of training items that precede the question, each as a question and its answer.
    """

    instruction: str | None = "Reply with one short dictionary definition in {language}."
    question: str = '{example}\nDefine "{word}" as used here.'
    word_question: str = 'Define "{word}".'
    window: PositiveInt = 32
    shots: NonNegativeInt = 0

    def __post_init__(self) -> None:
        validate_template("model.prompt.instruction", self.instruction or "", set(), {"language"})
        validate_template("model.prompt.question", self.question, {"word"}, {"example", "language"})
        validate_template("model.prompt.word_question", self.word_question, {"word"}, {"language"})

    def build_prompter(self, splits: DefinitionSplits) -> ChatPrompter:
        """Returns a prompter whose shots are training items of `splits` that have no held-out gloss."""
        items = splits.get_hint_items() if self.shots else []
        if self.shots and not items:
            raise InputError(f"model.prompt.shots is {self.shots}, but the training split has no item to quote.")
        return ChatPrompter(self, splits.language, items)


class ChatPrompter:
    """Builds the chat messages of usages.

    Args:
        config: The wording, and the number of shots.
        language: The code of the glosses' language, or None if it is unknown.
        shot_items: The items from which shots are retrieved.
    """

    def __init__(self, config: ChatPromptConfig, language: str | None, shot_items: Sequence[DefinedUsage] = ()) -> None:
        self.config, self.language, self.retriever = config, language, ShotRetriever(shot_items)
        self._language_name = _get_language_name(language)

    def get_config(self) -> dict[str, Any]:
        """Returns the constructor's arguments as plain values."""
        shot_rows = [
            [item.usage.text, item.usage.start, item.usage.end, item.headword, item.gloss]
            for item in self.retriever.items
        ]
        return {"prompt": asdict(self.config), "language": self.language, "shot_items": shot_rows}

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Self:
        """Builds the prompter from the result of `get_config`."""
        shot_items = [DefinedUsage(Usage(*usage_fields), gloss) for *usage_fields, gloss in config["shot_items"]]
        return cls(ChatPromptConfig(**config["prompt"]), config["language"], shot_items)

    def build_prompts(self, usages: Sequence[Usage], excluded_glosses: Sequence[str] | None = None) -> list[ChatPrompt]:
        """Returns the prompt of each usage. `excluded_glosses` has, for each, a gloss that none of its shots has."""
        glosses = [None] * len(usages) if excluded_glosses is None else excluded_glosses
        return [self._build_prompt(usage, gloss) for usage, gloss in zip(usages, glosses, strict=True)]

    def _build_prompt(self, usage: Usage, excluded_gloss: str | None) -> ChatPrompt:
        messages = []
        if self.config.instruction:
            instruction = self.config.instruction.format(language=self._language_name)
            messages.append({"role": "system", "content": instruction})
        # The most similar shot is next to the question.
        for shot in reversed(self.retriever.find_shots(usage, self.config.shots, excluded_gloss)):
            messages.append({"role": "user", "content": self._format_question(shot.usage)[0].text})
            messages.append({"role": "assistant", "content": shot.gloss})
        spans = self._format_question(usage)
        messages.append({"role": "user", "content": spans[0].text})
        return ChatPrompt(messages, [(span.start, span.end) for span in spans])

    def _format_question(self, usage: Usage) -> list[Usage]:
        """Returns the headword and the example's target, as spans of one question."""
        values: dict[str, Usage | str] = {"word": Usage.whole(usage.headword), "language": self._language_name}
        if not usage.has_context:
            return format_template(self.config.word_question, values)
        return format_template(self.config.question, values | {"example": truncate_example(usage, self.config.window)})


def clean_reply(reply: str, headword: str) -> str:
    r"""Extracts the gloss from a model's reply.

    >>> clean_reply('Here is the definition:\n\n**Bank** (noun): sloping land\n\nExample: a river bank', "bank")
    'sloping land'

    Returns:
        The first line that is not reasoning or a heading, without Markdown, enclosing quotation marks, or a lead-in
        such as "Definition:" or "`headword` means". It is empty if the reply has no such line.
    """
    lead_in = re.compile(_LEAD_IN.replace("{word}", re.escape(headword)), re.IGNORECASE)
    lines = []
    for line in _REASONING.sub("", reply).splitlines():
        line = _INLINE_CODE.sub(r"\1", _MARKDOWN.sub("", " ".join(line.split())))
        if match := lead_in.match(line):
            line = line[match.end() :]
        if match := _QUOTED_TEXT.fullmatch(line):
            line = match[match.lastindex or 0]
        if line := line.strip():
            lines.append(line)
    heading = re.compile(_HEADING.replace("{word}", re.escape(headword)), re.IGNORECASE)
    is_heading = [bool(heading.fullmatch(line)) for line in lines]
    return lines[is_heading.index(False) if False in is_heading else 0] if lines else ""


def _get_language_name(language: str | None) -> str:
    import langcodes

    if language is None or not langcodes.tag_is_valid(language):
        return _UNKNOWN_LANGUAGE_NAME
    return langcodes.get(language).language_name()
