_target_: lexsem.studies.topography.sentences.measure_sentence_topography
size: 4123
samples: 5
layer: -1
grid:
  _target_: lexsem.studies.topography.grid.Grid
  meaning: [cosine, euclidean]  # and hamming
  form: [levenshtein, levenshtein_normalised]  # and jaccard; tree and tree_normalised, with parses
  controls: [stop_words, synonyms]
  method: pearson  # or spearman
  permutations: 999
  parses: null  # a table with the columns text and parse
  seed: ${seed}
