_target_: lexsem.studies.geometry.cohesion.measure_type_cohesion
layer: -1
dictionary: auto  # for the numbers of senses: WordNet or Littré by data.language, a table, or null
