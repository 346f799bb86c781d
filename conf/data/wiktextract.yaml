# data=wiktextract data.path=DUMP.jsonl.gz data.language=fr
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.dictionaries.wiktextract.read_wiktextract
  _partial_: true
  language: ${..language}
path: ???
language: ${oc.select:language,null}
encoding: utf-8
