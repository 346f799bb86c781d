_target_: lexsem.studies.scalar.identification.evaluate_scalar_identification
sentences: null  # gutenberg, europarl or a text file to search for the words; null uses generic sentences
dictionary: auto  # source of sense counts: auto (WordNet or Littré, by data.language), a table, or null
