import json

import pytest

from lexsem.errors import InputError
from lexsem.processors.chat_prompts import ChatPromptConfig, ChatPrompter, clean_reply
from lexsem.records import DefinedUsage, Entry, Usage
from lexsem.splits.definitions import DefinitionSplitConfig

SHOT_ITEMS = [
    DefinedUsage(Usage.whole("zebra"), "a striped horse"),
    DefinedUsage(Usage.whole("banker"), "one who runs a bank"),
    DefinedUsage(Usage.whole("banker"), "the dealer in a game"),
    DefinedUsage(Usage("the muddy river shores", 16, 22, "shore"), "sloping land"),
    DefinedUsage(Usage.whole("Bank"), "a financial institution"),
]
USAGE = Usage("the muddy river banks", 16, 21, "bank")


def get_shot_glosses(prompt):
    return [message["content"] for message in prompt.messages if message["role"] == "assistant"]


def test_prompt_has_instruction_shots_and_question():
    (prompt,) = ChatPrompter(ChatPromptConfig(shots=1), "fr", SHOT_ITEMS[:2]).build_prompts([USAGE])
    assert [tuple(message.values()) for message in prompt.messages] == [
        ("system", "Reply with one short dictionary definition in French."),
        ("user", 'Define "banker".'),
        ("assistant", "one who runs a bank"),
        ("user", 'the muddy river banks\nDefine "bank" as used here.'),
    ]
    assert [prompt.messages[-1]["content"][start:end] for start, end in prompt.spans] == ["banks", "bank"]


def test_window_truncates_example_and_null_instruction_is_omitted():
    config = ChatPromptConfig(instruction=None, question="{word} ({language}): {example}", window=1)
    (prompt,) = ChatPrompter(config, None).build_prompts([USAGE])
    assert prompt.messages == [{"role": "user", "content": "bank (the language of the word): river banks"}]


def test_shots_exclude_headword_and_end_with_most_similar():
    (prompt,) = ChatPrompter(ChatPromptConfig(shots=9), "en", SHOT_ITEMS).build_prompts([USAGE])
    assert get_shot_glosses(prompt)[0] == "a striped horse"
    assert sorted(get_shot_glosses(prompt)[1:]) == ["one who runs a bank", "sloping land"]


def test_shots_exclude_gloss_of_training_item():
    (prompt,) = ChatPrompter(ChatPromptConfig(shots=9), "en", SHOT_ITEMS).build_prompts([USAGE], ["Sloping land"])
    assert get_shot_glosses(prompt) == ["a striped horse", "one who runs a bank"]


def test_shots_exclude_held_out_glosses_even_if_training_keeps_them():
    entries = [
        Entry("sofa", "a long upholstered seat", split="train"),
        Entry("stool", "a seat without a back", split="train"),
        Entry("desk", "a table for writing", split="validation"),
        Entry("couch", "a long upholstered seat", split="test"),
    ]
    splits = DefinitionSplitConfig(official_splits=True).split_records(entries, language="en")
    assert len(splits["train"]) == 2
    (prompt,) = ChatPromptConfig(shots=9).build_prompter(splits).build_prompts([Usage.whole("couch")])
    assert get_shot_glosses(prompt) == ["a seat without a back"]


def test_prompter_round_trips_through_json():
    prompter = ChatPrompter(ChatPromptConfig(shots=3), "en", SHOT_ITEMS)
    restored = ChatPrompter.from_config(json.loads(json.dumps(prompter.get_config())))
    assert restored.build_prompts([USAGE]) == prompter.build_prompts([USAGE])


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"question": "{example}"}, "model.prompt.question .* needs the field {word}"),
        ({"word_question": "{word} {example}"}, "model.prompt.word_question .* only the fields {language}, {word}"),
        ({"instruction": "Use {"}, "model.prompt.instruction .* not a format string"),
    ],
)
def test_invalid_template_raises(settings, message):
    with pytest.raises(InputError, match=message):
        ChatPromptConfig(**settings)


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (" sloping  land.\n", "sloping land."),
        ("<think>\nA river?\n</think>\n\nsloping land", "sloping land"),
        ("<think>\nA river", ""),
        ("Here is a definition:\n\n1. **Bank** (noun): sloping land\n2. a row", "sloping land"),
        ("## Bank\nDefinition: « terrain en pente »", "terrain en pente"),
        ('In this context, the word "bank" refers to sloping land', "sloping land"),
        ("A bank is sloping land", "sloping land"),
        ("bank - sloping land", "sloping land"),
        ('"left" or "right"', '"left" or "right"'),
        ("bank-like slope", "bank-like slope"),
        ("(geography) slope: land beside water", "(geography) slope: land beside water"),
        ("bank", "bank"),
        ("", ""),
    ],
)
def test_clean_reply_extracts_gloss(reply, expected):
    assert clean_reply(reply, "bank") == expected


@pytest.mark.parametrize(
    "heading", ["**Bank** (n.)", "bank (noun)", "Sure!", "Okay, here is the definition.", "```text"]
)
def test_clean_reply_skips_a_heading(heading):
    assert clean_reply(f"{heading}\nsloping `land`", "bank") == "sloping land"


def test_clean_reply_keeps_quotation_backticks():
    assert clean_reply("short for `ice' or `cream'", "bank") == "short for `ice' or `cream'"
