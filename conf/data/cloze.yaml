# data=cloze data.path=FILE: a table of texts with a [MASK], and their correct answers.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.adjectives.cloze.read_cloze_table
  _partial_: true
path: ???
language: null
encoding: utf-8
columns: {text: null, answers: null, template: null, id: null}
