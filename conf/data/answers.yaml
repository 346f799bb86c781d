# data=answers data.path=FILE: a table of participants' choices between two words.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.blanks.read_answers
  _partial_: true
path: ???
language: en
encoding: utf-8
columns: {target: null, distractor: null, contexts: null, correct: null, time: null, rating: null, kind: null, source: null, id: null}
