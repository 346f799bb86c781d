# Keeps every test row. Splits may share headwords, but no gloss and no example.
defaults:
  - definitions
  - _self_

_target_: lexsem.datamodules.benchmarks.BenchmarkDataConfig
train_on_validation: 0.0  # the fraction of the validation split that is moved to the training split
