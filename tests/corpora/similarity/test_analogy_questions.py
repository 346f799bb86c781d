import pytest

from lexsem.corpora.ledger import Ledger
from lexsem.corpora.similarity.analogy_questions import read_analogy_questions
from lexsem.errors import InputError
from lexsem.records import Analogy


def test_read_analogy_questions_drops_duplicates_and_possessives(tmp_path):
    (tmp_path / "questions-words-fr.txt").write_text(
        " : animaux\nCoq Poule bouc bique\ncoq poule bouc bique\nson sa coq poule\ncoq poule son sa\n"
        ": pluriels\nson sons mur murs\n"
    )
    ledger = Ledger()
    assert list(read_analogy_questions(tmp_path, ledger)) == [
        Analogy("coq", "poule", "bouc", ("bique",), "animaux"),
        Analogy("son", "sons", "mur", ("murs",), "pluriels"),
    ]
    assert (ledger.read, ledger.dropped) == (5, {"repeated question": 1, "son/sa is grammatical gender": 2})


def test_read_analogy_questions_accepts_a_file_without_heading_and_preserves_case(tmp_path):
    (tmp_path / "rivers.txt").write_text("Rome Tiber Cairo Nile\n")
    questions = read_analogy_questions(tmp_path / "rivers.txt", Ledger(), lowercase=False)
    assert list(questions) == [Analogy("Rome", "Tiber", "Cairo", ("Nile",), "rivers")]


def test_read_analogy_questions_requires_four_words(tmp_path):
    (tmp_path / "rivers.txt").write_text(": rivers\nRome Tiber New York Hudson\n")
    with pytest.raises(InputError, match="line 2: Expected 4 fields separated by whitespace, found 5"):
        list(read_analogy_questions(tmp_path / "rivers.txt", Ledger()))


def test_read_analogy_questions_matches_published_counts(public_data):
    ledger = Ledger()
    relations = {question.relation for question in read_analogy_questions(public_data("analogy-fr"), ledger)}
    assert (ledger.read, ledger.dropped.total(), len(relations)) == (31_688, 646, 14)
