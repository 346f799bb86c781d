from lexsem.corpora.ledger import Ledger
from lexsem.corpora.substitutes.lexsub import read_lexsub


def test_read_lexsub_weights_substitutes_by_annotator_count(tmp_path):
    for name in ("lst_trial", "lst_test"):
        (tmp_path / f"{name}.preprocessed").write_text("fire.v\t7\t1\tthey fired him\nfire.v\t8\t0\tfire !\n")
        (tmp_path / f"{name}.gold").write_text("\nfire.v 7 :: sack 3;lay off 1;\n")
    first, second, *test_items = read_lexsub(tmp_path, Ledger())
    assert (first.usage.to_marked_text(), first.gold, second.gold) == (
        "they [[fired]] him",
        {"sack": 3, "lay off": 1},
        {},
    )
    assert (first.split, test_items[0].split) == ("validation", "test")


def test_read_lexsub_accepts_latin_1_bytes_and_trailing_white_space(tmp_path):
    for name in ("lst_trial", "lst_test"):
        (tmp_path / f"{name}.preprocessed").write_bytes(b"fire.v\t7\t1\tthey fired Ren\xe9 \t\r\n")
        (tmp_path / f"{name}.gold").write_text("fire.v 7 :: sack 3;\n")
    assert [item.usage.text for item in read_lexsub(tmp_path, Ledger())] == ["they fired René"] * 2
