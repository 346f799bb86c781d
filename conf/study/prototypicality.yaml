_target_: lexsem.studies.nouns.prototypicality.prototypicality
