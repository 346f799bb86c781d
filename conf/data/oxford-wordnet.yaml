# Oxford, with WordNet added as training data.
defaults:
  - oxford
  - wordnet@others.wordnet
  - _self_
