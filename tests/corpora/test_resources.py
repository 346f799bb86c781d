import sys

import pytest

from lexsem.corpora.resources import StudyData


@pytest.mark.parametrize(("language", "word"), [("zh", "银行"), ("ja", "銀行"), ("ko", "은행")])
def test_frequencies_are_none_without_the_segmenter(monkeypatch, language, word):
    for module in ("jieba", "MeCab"):
        monkeypatch.setitem(sys.modules, module, None)
    assert StudyData([], language=language).get_frequencies([word]) is None
