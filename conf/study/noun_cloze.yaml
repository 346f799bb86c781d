_target_: lexsem.studies.nouns.cloze.evaluate_noun_cloze
