title: SemCor 3.0
citation: >-
  Shari Landes, Claudia Leacock and Randee Tengi, Building Semantic Concordances, in WordNet, MIT Press (1998).
  Mapped to WordNet 3.0 by Rada Mihalcea.
licence: WordNet licence (Princeton University)
nltk: corpora/semcor
files:
  brown1/tagfiles: 7b4951a867a7044c66482f687d01c7b08681f09bd6938dbe17532de518e421b7
  brown2/tagfiles: e57767cce2d86a0dc4b32fa53ace992196f7ae7950ea8c0bfab4f77432ea7588
  brownv/tagfiles: 017cefb59ff726f03d38661aad4b3755e18b1541eb74c411e577a80299a10bad
