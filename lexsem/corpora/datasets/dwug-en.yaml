title: DWUG EN, diachronic word usage graphs
citation: >-
  Dominik Schlechtweg, Nina Tahmasebi, Simon Hengchen, Haim Dubossarsky and Barbara McGillivray, EMNLP (2021).
licence: Not stated with these files.
base_url: https://raw.githubusercontent.com/ChangeIsKey/annotation_standardization/94bb306cb59415331f22f9f2333004c480d4890c/use_pair/urel/english/data/
files:
  instances.tsv: 3622ddc67b0de8f9464b76dd6177db90f0fa0be95168e0ad290589674a2b9ea4
  judgments.tsv: 6a83d99e6dc0b67e22086f0f17e7378af4ab8389cf9cbab38ea40d7ee6ffb0e8
  uses.tsv: 5b0b1b5868c848744376773277ca995048118d78d80451c08013e5293b7a679b
