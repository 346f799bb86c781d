"""The chat template of a decoder-only model, and the tokens that enclose a reply in it."""

from collections.abc import Sequence
from typing import Any, Self

from jinja2 import TemplateError
from tokenizers import Tokenizer
from transformers import TokenizersBackend

from lexsem.errors import InputError
from lexsem.processors.chat_prompts import Message

# For a model without a chat template. Each message is on its own line, and a reply follows "Definition:".
_PLAIN_TEMPLATE = (
    "{% for message in messages %}"
    "{{ ('Definition: ' if message.role == 'assistant' else '') + message.content + '\n' }}"
    "{% endfor %}"
    "{% if add_generation_prompt %}Definition:{% endif %}"
)
_PROMPT_SUFFIX_CHARACTERS = 24
_SAMPLE_QUESTION: Message = {"role": "user", "content": "Question"}
_SAMPLE_REPLY: Message = {"role": "assistant", "content": "lexsem sample reply"}


class ChatFormat:
    """Renders and tokenizes chats as a server does.

    Args:
        tokenizer: A fast `transformers` tokenizer. If it has no chat template, it is given a plain-text one.
        stop_ids: The model's end-of-sequence token ids.

    Attributes:
        end_ids: The ids that end a reply. The first is the one that the template writes after a reply.
    """

    def __init__(self, tokenizer: Any, stop_ids: Sequence[int] = ()) -> None:
        self.tokenizer = tokenizer
        if not tokenizer.chat_template:
            adds_start_token = tokenizer.bos_token and tokenizer("a")["input_ids"][0] == tokenizer.bos_token_id
            tokenizer.chat_template = ("{{ bos_token }}" if adds_start_token else "") + _PLAIN_TEMPLATE
        prompt = self.render_messages([_SAMPLE_QUESTION])
        chat = self.render_messages([_SAMPLE_QUESTION, _SAMPLE_REPLY], add_generation_prompt=False)
        before_reply, _, after_reply = chat.partition(_SAMPLE_REPLY["content"])
        separator = before_reply.removeprefix(prompt)
        self._prompt_suffix = prompt[-_PROMPT_SUFFIX_CHARACTERS:]
        self._reply_prefix = separator if separator.isspace() else ""
        end_ids = [self._find_turn_end_id(after_reply), *stop_ids, tokenizer.eos_token_id]
        self.end_ids = list(dict.fromkeys(token_id for token_id in end_ids if token_id is not None))
        if not self.end_ids:
            raise InputError("The tokenizer of model.name has no end-of-sequence token, so a gloss could not end.")

    def get_config(self) -> dict[str, Any]:
        """Returns the tokenizer, its template and `end_ids` as plain values."""
        return {
            "tokenizer": self.tokenizer.backend_tokenizer.to_str(),
            "special_tokens": self.tokenizer.special_tokens_map,
            "chat_template": self.tokenizer.get_chat_template(),
            "end_ids": self.end_ids,
        }

    @classmethod
    def from_config(cls, config: dict[str, Any]) -> Self:
        """Builds the format from the result of `get_config`."""
        tokenizer = TokenizersBackend(
            tokenizer_object=Tokenizer.from_str(config["tokenizer"]),
            chat_template=config["chat_template"],
            **config["special_tokens"],
        )
        return cls(tokenizer, config["end_ids"])

    def render_messages(self, messages: list[Message], add_generation_prompt: bool = True) -> str:
        """Returns the text of a chat, with reasoning disabled if the template has that option."""
        try:
            return self.tokenizer.apply_chat_template(
                messages, tokenize=False, add_generation_prompt=add_generation_prompt, enable_thinking=False
            )
        except TemplateError as error:
            raise InputError(
                f"The chat template of model.name rejects the prompt: {str(error).rstrip('.')}. "
                "If it has no system role, set model.prompt.instruction=null."
            ) from error

    def encode_replies(self, replies: Sequence[str]) -> list[list[int]]:
        """Returns the ids with which each reply continues a prompt, followed by the end token.

        The replies are tokenized after the end of a prompt, since SentencePiece adds a space to the start of a text.
        """
        prompt_ids, *chats = self._encode_texts(
            [self._prompt_suffix, *(self._prompt_suffix + self._reply_prefix + reply for reply in replies)]
        )
        reply_ids = [
            # The two differ if a token spans the end of the prompt and the start of the reply.
            chat_ids[len(prompt_ids) :] if chat_ids[: len(prompt_ids)] == prompt_ids else self._encode_texts([reply])[0]
            for chat_ids, reply in zip(chats, replies, strict=True)
        ]
        return [[*token_ids, self.end_ids[0]] for token_ids in reply_ids]

    def _encode_texts(self, texts: list[str]) -> list[list[int]]:
        """Returns the ids of each text, in which the spelling of a special token is ordinary text."""
        return self.tokenizer(texts, add_special_tokens=False, split_special_tokens=True, verbose=False)["input_ids"]

    def _find_turn_end_id(self, after_reply: str) -> int | None:
        """Returns the first added token of `after_reply`, or else its first line break, or else None."""
        token_ids = self.tokenizer(after_reply, add_special_tokens=False)["input_ids"]
        added_ids = self.tokenizer.added_tokens_decoder.keys() - {self.tokenizer.unk_token_id}
        end_ids = [token_id for token_id in token_ids if token_id in added_ids]
        end_ids += [token_id for token_id in token_ids if self.tokenizer.decode([token_id]) == "\n"]
        return end_ids[0] if end_ids else None
