# French analogies. With data.path=FILE, any file in word2vec's questions format.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.similarity.analogy_questions.read_analogy_questions
  _partial_: true
dataset: analogy-fr
path: null
language: fr
encoding: utf-8
