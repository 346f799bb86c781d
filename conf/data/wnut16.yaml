# Named entities in tweets.
defaults:
  - conll
  - _self_

dataset: wnut16
path: null
language: en
