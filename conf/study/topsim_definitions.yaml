_target_: lexsem.studies.topography.definitions.measure_definition_topography
words: all  # common or rare
size: 4123
samples: 5
layer: -1
grid:
  _target_: lexsem.studies.topography.grid.Grid
  meaning: [cosine, euclidean]  # and hamming
  form: [levenshtein, levenshtein_normalised, jaccard]  # and tree and tree_normalised, with parses
  controls: [stop_words, synonyms, paraphrases]
  method: pearson  # or spearman
  permutations: 999
  parses: null  # a table with the columns text and parse
  seed: ${seed}
