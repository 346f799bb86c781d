import json

import pytest

from lexsem.corpora.dictionaries.wiktextract import read_wiktextract
from lexsem.corpora.ledger import Ledger
from lexsem.errors import InputError
from lexsem.records import Entry, Usage


def make_word(*senses, **fields):
    return {"word": "art", "lang_code": "en", "pos": "noun", "senses": senses} | fields


def write_dump(directory, *words):
    file = directory / "dump.jsonl"
    file.write_text("".join(json.dumps(item) + "\n" for item in words))
    return file


def test_read_wiktextract_yields_or_counts_every_sense(tmp_path):
    dump = write_dump(
        tmp_path,
        {"title": "Art", "redirect": "art"},
        make_word(
            {"glosses": ["Skill.", "Skill at drawing."], "examples": [{"text": "I like art."}, {"ref": "x"}]},
            {"glosses": ["form of be"], "form_of": [{"word": "be"}]},
            {"glosses": ["short for article"], "tags": ["alt-of"]},
            {"tags": ["no-gloss"]},
        ),
        make_word({"glosses": ["plural of art"]}, word="arts", tags=["form-of"]),
        make_word({"glosses": ["Showy."]}, word="arty", pos="adj"),
        make_word({"glosses": ["A cry."]}, word="ah", pos="unknown"),
        make_word({"glosses": ["Kind."]}, {"glosses": ["Way."]}, lang_code="de"),
        make_word(),
    )
    ledger = Ledger()
    assert list(read_wiktextract(dump, ledger, "en")) == [
        Entry("art", "Skill at drawing.", ("I like art.",), "noun"),
        Entry("arty", "Showy.", (), "adjective"),
        Entry("ah", "A cry."),
    ]
    assert ledger.read == 11
    assert ledger.dropped == {
        "redirect": 1,
        "inflected form": 2,
        "alternative form": 1,
        "no definition": 2,
        "another language": 2,
    }


@pytest.mark.parametrize(
    ("headword", "text", "spans", "expected"),
    [
        ("art", "A party for art.", [[3, 6], [12, 15]], Usage("A party for art.", 12, 15, "art")),
        ("猫", "我的猫很小", [[2, 3]], Usage("我的猫很小", 2, 3, "猫")),
        ("mop up", "Mop it up.", [[0, 3], [7, 9]], "Mop it up."),
        ("art", "Fine art.", [[5, 40], [2, 2]], Usage("Fine art.", 5, 8, "art")),
        ("sing", "It has sung.", [[3, 6], [7, 12]], Usage("It has sung.", 7, 11, "sing")),
        ("sing", "It has sung.", [[3, 6]], Usage("It has sung.", 7, 11, "sing")),
        ("sing", "It has rained.", [[3, 6]], "It has rained."),
    ],
)
def test_read_wiktextract_locates_the_target_by_bold_offsets(tmp_path, headword, text, spans, expected):
    sense = {"glosses": ["A gloss."], "examples": [{"text": text, "bold_text_offsets": spans}]}
    (entry,) = read_wiktextract(write_dump(tmp_path, make_word(sense, word=headword)), Ledger(), "en")
    assert entry.examples == (expected,)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"word": "art"', "The JSON is not valid"),
        ("[]", "This is not a JSON object"),
        ('{"word": "art"}', "The field 'lang_code' is missing"),
        (json.dumps(make_word({"glosses": "Skill."})), "The field 'glosses' must be a list of strings"),
    ],
)
def test_read_wiktextract_reports_the_malformed_line(tmp_path, line, message):
    (tmp_path / "dump.jsonl").write_text(f"\n{line}\n")
    with pytest.raises(InputError, match=f"jsonl, line 2: {message}"):
        list(read_wiktextract(tmp_path / "dump.jsonl", Ledger(), "en"))


def test_read_wiktextract_lists_languages_if_the_requested_one_is_absent(tmp_path):
    dump = write_dump(tmp_path, make_word(), make_word(lang_code="de"))
    with pytest.raises(InputError, match="'fr' is not one of: en, de"):
        list(read_wiktextract(dump, Ledger(), "French"))


def test_read_wiktextract_normalizes_the_codes_of_the_dump(tmp_path):
    sense = {"glosses": ["A gloss."]}
    dump = write_dump(tmp_path, make_word(sense, lang_code="cmn"), make_word(sense, lang_code="not a code"))
    assert len(list(read_wiktextract(dump, Ledger(), "zh"))) == 1
