_target_: lexsem.studies.scalar.indirect.evaluate_indirect_answers
layer: null  # null is layer 11 of 12, scaled to the encoder's depth
tie: 0.01  # the margin by which an answer must be milder than the question to mean no
dictionary: auto  # source of sense counts: auto (WordNet or Littré, by data.language), a table, or null
