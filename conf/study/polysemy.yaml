_target_: lexsem.studies.polysemy.self_similarity.evaluate_polysemy
layer: null  # null is layer 10 of 12, scaled to the encoder's depth
size: 10  # usages per pool, for pools built from a sense-tagged corpus
dictionary: auto  # source of sense counts: auto (WordNet or Littré, by data.language), a table, or null
