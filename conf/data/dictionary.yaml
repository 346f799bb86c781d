# data=dictionary data.path=FILE: a table with one sense per row. To map a header: data.columns.word=Lemme
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.dictionaries.table.read_dictionary
  _partial_: true
path: ???
language: ${oc.select:language,null}
encoding: utf-8
columns: {word: null, gloss: null, example: null, start: null, end: null, offsets: null, pos: null, split: null, id: null}
