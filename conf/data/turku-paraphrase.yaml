# Finnish paraphrases.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.paraphrases.turku.read_turku
  _partial_: true
dataset: turku-paraphrase
path: null
language: fi
