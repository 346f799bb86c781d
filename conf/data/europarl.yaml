# Half a million words of debates. data.language is da, de, el, en, es, fi, fr, it, nl, pt or sv.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.running_text.read_europarl
  _partial_: true
  language: ${..language}
dataset: europarl
path: null
language: en
