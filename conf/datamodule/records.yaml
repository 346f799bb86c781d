# The records as they are, with access to the resources for their language.
_target_: lexsem.corpora.resources.StudyData
split_seed: 0  # selects the items that a study samples, which seed does not change
