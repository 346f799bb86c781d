title: Noraset's English definitions (validation and test)
citation: >-
  Thanapon Noraset, Chen Liang, Larry Birnbaum and Doug Downey, Definition Modeling: Learning to Define Word
  Embeddings in Natural Language, AAAI (2017).
licence: Not stated. The sources are under the WordNet licence and, for GCIDE, the GPL.
base_url: https://raw.githubusercontent.com/Websail-NU/torch-defseq/8eeac0964b32e5fa321fa5f3ea12cb45e0fd6f8f/data/commondefs/
files:
  test.txt: 5e30b6d7d57e08b28c39a6e839062854d8b84a45abcb6429529f5068cd8e673e
  valid.txt: fd84b9b05cf4200c40b4b661def9099516a0b45c36be7c1737bd9297fa50e511
