# Words of the Brown corpus with their WordNet senses.
_target_: lexsem.corpora.corpus.Corpus
reader:
  _target_: lexsem.corpora.tagged.semcor.read_semcor
  _partial_: true
dataset: semcor
path: null
language: en
