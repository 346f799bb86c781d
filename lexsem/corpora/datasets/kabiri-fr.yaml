title: Kabiri and Cook's French definitions (OmegaWiki)
citation: >-
  Arman Kabiri and Paul Cook, Evaluating a Multi-sense Definition Generation Model for Multiple Languages, TSD (2020).
licence: Not stated.
urls:
  Omega/test.txt: https://raw.githubusercontent.com/ArmanKabiri/Multi-sense-Multi-lingual-Definition-Modeling/b53a3706b1a56b33f5b1f41671a9f2c3f26a67e8/DataSets/French/Omega/2-reconstructed/test.txt
  Omega/train.txt: https://raw.githubusercontent.com/ArmanKabiri/Multi-sense-Multi-lingual-Definition-Modeling/b53a3706b1a56b33f5b1f41671a9f2c3f26a67e8/DataSets/French/Omega/2-reconstructed/train.txt
  Omega/valid.txt: https://raw.githubusercontent.com/ArmanKabiri/Multi-sense-Multi-lingual-Definition-Modeling/b53a3706b1a56b33f5b1f41671a9f2c3f26a67e8/DataSets/French/Omega/2-reconstructed/valid.txt
files:
  Omega/test.txt: 8ab3b3948e62456b1da4c6071f654cfb7324e511d1a3a65a5863a5c5aa77b614
  Omega/train.txt: eef20e69ea96f6d258fb806bb39b1c11b1144b9ff7e7e0b6c48748274849cdb3
  Omega/valid.txt: 8441e046031fac1933c09351d99b2cf09cf6dbcdb6f807f8beb310bf4f1a2428
