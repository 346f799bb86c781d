import pytest

from lexsem import InputError
from lexsem.corpora.adjectives.scales import read_multi_scale, read_scale_table, read_scales
from lexsem.corpora.ledger import Ledger


def test_read_scale_table_merges_the_contexts_of_a_scale(tmp_path):
    path = tmp_path / "scales.csv"
    path.write_text("Scale;Text\nwarm < hot = boiling;it is [[hot]]\nwarm<hot||boiling;a [[warm]] day\nbig < huge;\n")
    first, second = read_scale_table(path, Ledger())
    assert (str(first), first.ranks, first.ends) == ("warm < hot = boiling", [0, 1, 1], ("warm", "hot"))
    assert (len(first.contexts), second.contexts) == (2, ())


@pytest.mark.parametrize("scale", ["warm", "warm < ", "hot < hot", "hot > warm", "warm < boiling > hot"])
def test_read_scale_table_reports_the_line_of_an_invalid_scale(tmp_path, scale):
    (tmp_path / "scales.csv").write_text(f"scale,set\n{scale},custom\n")
    with pytest.raises(InputError, match=r"line 2.*from mild to extreme"):
        list(read_scale_table(tmp_path / "scales.csv", Ledger()))


def test_read_scales_marks_a_scale_word_in_each_published_context(public_data):
    scales = [scale for scale in read_scales(public_data("scalar-adjectives"), Ledger()) if scale.set]
    assert [sum(scale.set == name for scale in scales) for name in ("demelo", "crowd", "wilkinson")] == [87, 79, 21]
    assert all(usage.word.lower() in scale.words for scale in scales for usage in scale.contexts)
    assert all(scale.senses for scale in read_multi_scale(public_data("multi-scale"), Ledger(), "es") if scale.set)
