# Yes/no questions answered with another adjective.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.adjectives.indirect_answers.read_indirect_answers
  _partial_: true
dataset: indirect-qa
path: null
language: en
