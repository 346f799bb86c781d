_target_: lexsem.studies.substitution.usim.evaluate_supervised_usim
substitutes: automatic  # or gold, which needs Usim's pairs
last_layers: 4  # the number of layers averaged; null averages all layers
annotator:
  _target_: lexsem.studies.substitution.annotation.Annotator
  candidates: lexsub  # or ppdb, or a file of synonyms
  method: tts  # or tts_lemma, addcos, c2vf, s2c, no_context, mlm or mlm_unmasked
  filter: similarity  # or paraphrases or top
  threshold: 0.2  # the minimum cosine of the similarity filter
  top: 5  # the number of substitutes of the top filter
  synonyms: ppdb  # source of the paraphrases filter: ppdb or a file of synonyms
  words: null  # the encoder that gives the similarity of substitutes; null uses layer 0 of the study's encoder
