_target_: lexsem.studies.wic.evaluate_word_in_context
last_layers: 4  # the number of layers averaged; null averages all layers
