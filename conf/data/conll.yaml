# data=conll data.path=FILE: a token and its label on each line. A directory must have train, dev and test files.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.tagged.conll.read_conll
  _partial_: true
path: ???
language: null
encoding: utf-8
word_column: null  # a zero-based index; by default the first, or CoNLL-U's form
label_column: null  # by default the last, or CoNLL-U's part of speech
