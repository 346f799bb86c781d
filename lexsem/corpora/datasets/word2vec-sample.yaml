title: NLTK's sample of the GoogleNews word2vec vectors
citation: >-
  Tomas Mikolov, Ilya Sutskever, Kai Chen, Greg Corrado and Jeffrey Dean, Distributed Representations of Words and
  Phrases and their Compositionality, NeurIPS (2013).
licence: Not stated
nltk: models/word2vec_sample
files:
  pruned.word2vec.txt: 4403cec2c88240cfc6365b04809a242b5023bae314fbc4ed8784adddd4990a94
