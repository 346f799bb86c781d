title: BATS 3.0, the Bigger Analogy Test Set
citation: >-
  Anna Gladkova, Aleksandr Drozd and Satoshi Matsuoka, Analogy-based detection of morphological and semantic
  relations with word embeddings, NAACL Student Research Workshop (2016).
licence: Not stated.
base_url: https://raw.githubusercontent.com/dtch1997/repepo/68f650aa76275039903fde10c299f0b01fa5045f/raw_datasets/bats/
files:
  1_Inflectional_morphology/I01 [noun - plural_reg].txt: f087afe8a020f119e77159211cfb9ac77c1bd78cc369960c96e4e947ce677583
  1_Inflectional_morphology/I02 [noun - plural_irreg].txt: 2e15f49ed7f173feb33455e91bc9ba6d93bef591d2d5faaa2be8232dff17c3ca
  1_Inflectional_morphology/I03 [adj - comparative].txt: e11a02410974bf9378c1b2674f70075f5400dd157ef9d80e12fa11127aa753b7
  1_Inflectional_morphology/I04 [adj - superlative].txt: cf376b1f12582196eb1504aee72323c94133e9ff591819fe042798ad9e90451b
  1_Inflectional_morphology/I05 [verb_inf - 3pSg].txt: 5a5f76d70d9ba95d603c3fda4f19c0af05d0752cba03713b1a57cb41a0fa6a73
  1_Inflectional_morphology/I06 [verb_inf - Ving].txt: 574f41c1e1b78ef6f11e46dc4dfc2fcc428e79dd76d0a6c20f493ac57e90afe3
  1_Inflectional_morphology/I07 [verb_inf - Ved].txt: a1c040cc0a291f53da34c8d67acb015348da7861cc9fe892714b11760b708d9b
  1_Inflectional_morphology/I08 [verb_Ving - 3pSg].txt: fc88d5477feabbdace31edaf66aef88764173aee6ff01de5eeeb70009c7c92b9
  1_Inflectional_morphology/I09 [verb_Ving - Ved].txt: 88523bde6c0b3d786a0a7a093fb841210e7969e4be67d1e6d14699ec911147cf
  1_Inflectional_morphology/I10 [verb_3pSg - Ved].txt: f993528c45ad12cd454a19de25d1b82629fefddf8057343305809d8b26eb9686
  2_Derivational_morphology/D01 [noun+less_reg].txt: d29c4023f7d1c4c382d923adda54e6d2041d239cc3e89c3e8c1ade080eed1c5e
  2_Derivational_morphology/D02 [un+adj_reg].txt: ff16d15f6f5b469a48a3a2dea1377e1860fbce821c7731428c914ae433bb06ed
  2_Derivational_morphology/D03 [adj+ly_reg].txt: 61cd21eef796120b963ecb2280aeb0869de0c3e1d545808e4f8a2d628b2e87f7
  2_Derivational_morphology/D04 [over+adj_reg].txt: 9daf391f8cc4ff8a6cb5f732dc577693e9ad8f3e9d546096bb1273d51b31f174
  2_Derivational_morphology/D05 [adj+ness_reg].txt: befc5c9049297b67a1c5e00af5a2e59dc896632fb13dac1785b59419104cec64
  2_Derivational_morphology/D06 [re+verb_reg].txt: 44d0cfaadf7b472df7c3574817d8533b2e90caaade2e62db3c552a3cadee5ff1
  2_Derivational_morphology/D07 [verb+able_reg].txt: c6f8dec0fec0ccdca69e3f01d9bb2496a37089577737ddc1bf6274a05c47e792
  2_Derivational_morphology/D08 [verb+er_irreg].txt: ab5831471e8e54cacae211269e746a82b67e8433da59c17f9927f0f4f24440c5
  2_Derivational_morphology/D09 [verb+tion_irreg].txt: 1ddb66c6537e9bd9233a73b164755b806f9670b8496b2b11772b7d55604d0ae2
  2_Derivational_morphology/D10 [verb+ment_irreg].txt: c7f2e55a3cfa836f8e42d64d976f2c1ea5fa3a68917d73f5801dcb70cc797bcb
  3_Encyclopedic_semantics/E01 [country - capital].txt: c2dbf5ebdd538a5456c4f764c8b9c3736e11631543a0853585e8ac5469295165
  3_Encyclopedic_semantics/E02 [country - language].txt: ec58f28306da34deb943f49ef46e39383a94b5342d3704694ee2f2f50d2d8e8c
  3_Encyclopedic_semantics/E03 [UK_city - county].txt: 81b84cd301e51710f79f3747b2ba9d23d607496cd950172f1deb5d45bd27ed7d
  3_Encyclopedic_semantics/E04 [name - nationality].txt: d2d668bd2504a6488714ac16c338802dff8736d2a320a967f3a9c15218acfda3
  3_Encyclopedic_semantics/E05 [name - occupation].txt: 36894a0ad117cd7925cd44b14f1dfe83f0a67d69b1c20eeeebc59b4f64cd9a60
  3_Encyclopedic_semantics/E06 [animal - young].txt: b4de4510718a05ccb0dee18e728669132ebe37d1f3bbadd7268f2542895d2735
  3_Encyclopedic_semantics/E07 [animal - sound].txt: 5a81af3b4769fad811c84a3379f6f819981035edad2805d234ada24e27e1d754
  3_Encyclopedic_semantics/E08 [animal - shelter].txt: 39d4645006368121dd8fbc75f718895ff885e821aca46c2adbbce2834a0f8037
  3_Encyclopedic_semantics/E09 [things - color].txt: 07e2d53f82c367c28ca40c4b38c7fc64e194279502a964b84be3a8a468865c1d
  3_Encyclopedic_semantics/E10 [male - female].txt: 1199a9e88cb4d09195eb6aed56a977ff68ee473fe5c42271b05f22654360a598
  4_Lexicographic_semantics/L01 [hypernyms - animals].txt: a3891842564ece6b19b97024d7f8791ae70322f31d486ba682b20f78d34e1fb5
  4_Lexicographic_semantics/L02 [hypernyms - misc].txt: 5d57586b5efb759f0965d73145ada718276723564a6a0507e098622530afec43
  4_Lexicographic_semantics/L03 [hyponyms - misc].txt: 3c125e8ed876cd1ac607e5b8fd37f5e7323b03c472241e0c491354e7a75e78f9
  4_Lexicographic_semantics/L04 [meronyms - substance].txt: b3dfd93022ea777df0375165e2667845c4c8e02cf2791c99ae86525a11860b7e
  4_Lexicographic_semantics/L05 [meronyms - member].txt: a070b27860fab86e67650e2c81dfc770a097f0b9f912ec967ea16911384772a4
  4_Lexicographic_semantics/L06 [meronyms - part].txt: 55066b066c22b597f64581ca62880a3c23d87dfac9659e6f91cc97ef8b443def
  4_Lexicographic_semantics/L07 [synonyms - intensity].txt: 58b1dfc45f1c4d7b17143fb3a7cb4052d3a546704a1c671e28766f9c52e2061b
  4_Lexicographic_semantics/L08 [synonyms - exact].txt: 2b1490feb531b433cdbd072cbb62aafa0b67bedb0ffae9930359474287de0d86
  4_Lexicographic_semantics/L09 [antonyms - gradable].txt: 62f776fd5baecda9702f4d1f319f5d928d416ce9cb557a70de93e5033aff3323
  4_Lexicographic_semantics/L10 [antonyms - binary].txt: 81d140e481d44edcacb211c70db70cb20d099f418935e87bd60ab0710d451ac4
