# data=text data.path=FILE: one sentence per line. Running-text experiments stream it, and also accept a directory.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.${oc.select:text_reader,text.read_text}
  _partial_: true
path: ???
language: null
encoding: utf-8
most_rows: ${oc.select:most_rows,200000}
