from lexsem.corpora.ledger import Ledger
from lexsem.corpora.tagged.semcor import read_semcor

SENTENCE = """<contextfile><s>
<wf lemma="person" wnsn="1" lexsn="1:03:00::" pn="person">Ann_Lee</wf>
<wf lemma="give_up" wnsn="2" lexsn="2:40:01::">gave_up</wf>
<punc>``</punc>
<wf lemma="art" wnsn="1;2" lexsn="1:06:00::;1:04:00::">art</wf>
<wf cmd="ignore">too</wf>
</s></contextfile>"""


def test_read_semcor_yields_single_sense_words_and_counts_the_others(tmp_path):
    (tmp_path / "a.xml").write_text(SENTENCE)
    ledger = Ledger()
    [item] = read_semcor(tmp_path, ledger)
    assert item.usage.to_marked_text() == 'Ann Lee [[gave up]] " art too'
    assert (item.usage.lemma, item.pos, item.label) == ("give up", "verb", "give_up%2:40:01::")
    assert (ledger.read, ledger.dropped.total()) == (3, 2)
