# The thesis's five samples of 4,123 noun definitions, and five with paraphrases.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.dictionaries.mf_correl.read_mf_correl
  _partial_: true
dataset: mf-correl
path: null
language: en
