# data=opusparcus data.path=FILE data.language=en: one file of a local copy of Opusparcus.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.paraphrases.opusparcus.read_opusparcus
  _partial_: true
path: ???
language: ???
encoding: utf-8
quality: 15  # the score that a row of a training file must exceed
most_rows: 1000000  # the maximum number of lines to use
