# data=directory data.path=DIRECTORY: a dictionary with train, dev and test files. Tables are read as by data=dictionary.
defaults:
  - dictionary
  - _self_

reader:
  _target_: lexsem.corpora.dictionaries.split_directory.read_split_directory
