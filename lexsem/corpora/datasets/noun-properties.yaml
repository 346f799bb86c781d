title: Prototypical properties of nouns
citation: >-
  Marianna Apidianaki and Aina Garí Soler, BlackboxNLP (2021), from the feature norms of McRae et al. (2005) and the
  quantifier annotations of Herbelot and Vecchi (2015).
licence: Not stated.
base_url: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/classification/
urls:
  McRae_properties.gold: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/McRae_properties.gold
  cloze_queries/properties/queries/plural.prop: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/properties/queries/plural.prop
  cloze_queries/properties/queries/plural_all.prop: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/properties/queries/plural_all.prop
  cloze_queries/properties/queries/plural_can_be.prop: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/properties/queries/plural_can_be.prop
  cloze_queries/properties/queries/plural_generally.prop: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/properties/queries/plural_generally.prop
  cloze_queries/properties/queries/plural_most.prop: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/properties/queries/plural_most.prop
  cloze_queries/properties/queries/plural_some.prop: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/properties/queries/plural_some.prop
  cloze_queries/properties/queries/plural_usually.prop: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/properties/queries/plural_usually.prop
  cloze_queries/properties/queries/singular.prop: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/properties/queries/singular.prop
  cloze_queries/properties/queries/singular_can_be.prop: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/properties/queries/singular_can_be.prop
  cloze_queries/properties/queries/singular_generally.prop: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/properties/queries/singular_generally.prop
  cloze_queries/properties/queries/singular_usually.prop: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/properties/queries/singular_usually.prop
  cloze_queries/quantifiers/queries/SetA.mask.queries: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/quantifiers/queries/SetA.mask.queries
  cloze_queries/quantifiers/queries/SetB.mask.queries: https://raw.githubusercontent.com/ainagari/prototypicality/c5445da6997f263fe6f061e46512755b4f2898ef/masking/cloze_queries/quantifiers/queries/SetB.mask.queries
files:
  HVD_labels.csv: 70f178f37f70d7627e100dfec79e2d0513782c76df38e0cad2616e6a25a2516d
  HVD_sentences.pkl: 596a0b4534d0055186a8e1ebf53a7c6561a690af93c221813205fe1e21cc8a71
  HVD_split.csv: 6f3e0bfa6aacd63beeef290780dd822358753d5b2e990894bcfbc42e174a186f
  McRae_properties.gold: 6e2f390e63aa9ef746d57a11c7fbd43e8f7d9fb6a1b2fac03d120a37e320c097
  cloze_queries/properties/queries/plural.prop: 9ab057abad60120502e6c880ea7688511b7ee6fd9b1f2babc422e444477b69be
  cloze_queries/properties/queries/plural_all.prop: 7b00866d4a0081ebbca36803f823b3fee0e5aff28ff3fe23fa032184404e69a8
  cloze_queries/properties/queries/plural_can_be.prop: 54c4f737ff9c5cf970562534a6595407dbc95cf385da6350c5ff319127abbbf6
  cloze_queries/properties/queries/plural_generally.prop: ec04e5b967bef805403bf0b532472203f94fe329cebe266b586d939d89fff1cc
  cloze_queries/properties/queries/plural_most.prop: 7a40e0b341d852a3c59e488a50c9b6344c2e5dab1ce2e045f93b65b41c6fbcd4
  cloze_queries/properties/queries/plural_some.prop: 648a2b2b49c3eb64b32f1f5d0f9be368e6fe601aa389a10a54a0ea5ed9cd736b
  cloze_queries/properties/queries/plural_usually.prop: c946f88ec0bfbd8c0b6dea8b9aa58f47c0054cc28673198eb352953fd174efff
  cloze_queries/properties/queries/singular.prop: e0af9c89d52c5812e480b6b72fd7a5d040807babc8ad449c511208b39816837f
  cloze_queries/properties/queries/singular_can_be.prop: 0602ac61ab9c9a815142df7e2783b13d114b159cdde82a1e86d8076f8f24b228
  cloze_queries/properties/queries/singular_generally.prop: 43ee226c90aaa779aabca93e642c33cc6b3d06ec7a90b1b9297c60b5fa12fd09
  cloze_queries/properties/queries/singular_usually.prop: 1ccb4a304e3e1f47ddd3146c515cc19d31b3c008d317ff721319e3bbcbbb9be6
  cloze_queries/quantifiers/queries/SetA.mask.queries: 2a6c367626d3fb8588a3a9873fb5071fe85ec67a69d5e63d587c6240a12cdf2d
  cloze_queries/quantifiers/queries/SetB.mask.queries: 986bdc64918afe0ff714e1a6443d70946e2f0c8d93727f1b1ce706b7c15b1ac9
