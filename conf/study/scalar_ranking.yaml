_target_: lexsem.studies.scalar.ranking.evaluate_scalar_ranking
layer: -1
tie: 0.0  # the maximum intensity difference that is a tie; the thesis also tests 0.01
seeds: null  # pairs of a mild and an extreme word, as in [[good,awesome]]
sentences: null  # replaces the scales' sentences: frames, or a corpus (gutenberg, europarl or a text file)
dictionary: auto  # source of sense counts: auto (WordNet or Littré, by data.language), a table, or null
