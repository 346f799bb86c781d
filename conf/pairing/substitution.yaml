# @package data.pairing
# A word replaced by a fitting synonym (label 1), one of another sense (0), or a random word (2).
_target_: lexsem.pairing.substitution.build_substitution_pairs
_partial_: true
synonyms:
  _target_: lexsem.corpora.corpus.Corpus
  reader:
    _target_: lexsem.corpora.substitutes.synonyms.read_synonyms
    _partial_: true
  dataset: ppdb
  path: null
  encoding: utf-8
  columns:  # of a table
    word: null
    synonym: null
ranker:
  _target_: lexsem.encoders.transformer.encoder.Encoder
  name: ${default_encoder:}  # a masked language model; by default, a BERT for data.language
language: ${..language}
count: 100000
seed: 0
