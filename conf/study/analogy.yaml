_target_: lexsem.studies.analogy.evaluate_analogies
last_layers: null  # the number of final layers that the score averages; null for all layers
vocabulary_size: 100000  # the number of a static encoder's words that are candidates, besides the questions' words
