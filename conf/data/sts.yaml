# The STS Benchmark.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.sts.read_sts
  _partial_: true
dataset: sts-benchmark
path: null
language: en
