_target_: lexsem.studies.similarity.evaluate_graded_similarity
last_layers: 4  # the number of layers averaged for the score; null averages all layers
also_together: false  # whether to also encode both texts of a pair as one input
