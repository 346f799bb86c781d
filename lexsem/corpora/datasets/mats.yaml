title: MATS, analogies in Chinese, Dutch, French, German, Italian and Spanish
citation: >-
  Timothee Mickus, Eduardo Calò, Léo Jacqmin, Denis Paperno and Mathieu Constant, „Mann“ is to “Donna”
  as「国王」is to « Reine »: Adapting the Analogy Task for Multilingual and Contextual Embeddings, *SEM (2023).
licence: Not stated.
base_url: https://raw.githubusercontent.com/ATILF-UMR7118/MATS/76845154f1f92b25f6a30556d7132ca75bca3087/dataset/
files:
  de/1_Inflectional_morphology/I01 [noun - plural_reg].txt: 756901470458f1c932e05dd1b4b9e4cc5f16f550fdc90654777db6abbe320fc1
  de/1_Inflectional_morphology/I02 [noun - plural_irreg].txt: 5a4d9c406c23b98ed1bf37663d3e4f0b2618cc6daf3857d8f266f8fb7943c064
  de/1_Inflectional_morphology/I03 [adj - comparative].txt: 4c8f709f0cd315f769e8c54188fcd274f2644c88bd58f9a5523f43827c0bd6e3
  de/1_Inflectional_morphology/I04 [adj - superlative].txt: aa47b142978300e2abd1a14e66e27054f42f86d514b680eda0c3a45a9cc2b589
  de/1_Inflectional_morphology/I05 [verb_inf - 3pSg].txt: f6146b8f5571b7c4feb25b2d74e9427b489ebafb36af18ba96ca427b36d39bc2
  de/1_Inflectional_morphology/I06 [verb_inf - VpresP].txt: aa83b445680ee67a5f5dca8497a2a803bbecc3afe6dd54e7a57c828306acc5e4
  de/1_Inflectional_morphology/I07 [verb_inf - VpastP].txt: e5f6a5d880f42642e50dbf71789cfa51c5faccfb394f294a0bc49dc9a67650e9
  de/1_Inflectional_morphology/I08 [VpresP - 3pSg].txt: 698fb2d9bb55b5c59df1a72c64e60922a52f12d0a5b23d4bf2aa6e762d55d08e
  de/1_Inflectional_morphology/I09 [VpresP - VpastP].txt: 76632407c2411383b23a84175925d7f96e3650e831c4ef4d67507d897e156522
  de/1_Inflectional_morphology/I10 [verb_3pSg - VpastP].txt: f8d559c6a1e5c97b8424f3a8b6fd042193c3f6267729ba98e4f2b570cc5d8ce2
  de/2_Derivational_morphology/D01 [noun+los_reg].txt: 3f53dc2ef68b9f3b0e41dab3ae3c93fb78bce12eab51294014777f19c2a0139c
  de/2_Derivational_morphology/D02 [un+adj_reg].txt: 7b606b9390203004f45cbc6ea7f1708befd41231bbd3a69b38d38a2c99c14bee
  de/2_Derivational_morphology/D03 [noun+lich].txt: 8a8a705ff2ea4f9ca7cf5c3489401fa20ba67c3b55786746fecc740deba99fe1
  de/2_Derivational_morphology/D04 [über+adj_reg].txt: c45306eadf5124fdea55369d3cbc6957e9a2ddfab6a92c129057d221e55b0f52
  de/2_Derivational_morphology/D05 [adj - noun].txt: 859de34aefecd571cd8442a7fb7dc5498672355840df8bcaf33e81086545b4fb
  de/2_Derivational_morphology/D06 [wieder+verb].txt: b25e261e4434a7667055c3d46df25bcea4ed6e12d1b7e5a8917e8f6055cf583a
  de/2_Derivational_morphology/D07 [verb+bar].txt: 6d2d564480f46b586a160e2a3c8b924365ef381857a94fe783f91c539210074a
  de/2_Derivational_morphology/D08 [verb+er].txt: a386d4ce662221e4e6bbc99e015ece70ac2a6ee30dd2bbf792ebe26fb2f9542b
  de/2_Derivational_morphology/D09 [verb+tion].txt: 6ce7f354d1ff9a91ab2172e1e541696fb4150e2b768c3d1cc8fdf0eb5a74c2c9
  de/2_Derivational_morphology/D10 [verb+ung].txt: 29b3b8132873262dec4dda8af42594ef445808a450ad0838e5e4d3e0a62314cf
  de/3_Encyclopedic_semantics/E01 [country - capital].txt: d71c7aa88c66376300b8f341b55edacd9c88514225f269e3eecc6f5458223856
  de/3_Encyclopedic_semantics/E02 [country - language].txt: 161fc9f76858cbbc30e17f5e8b4e1404a8ffbd5fd4a1cb3bb49e01f25065819e
  de/3_Encyclopedic_semantics/E03 [DE_city - Land].txt: 6e6929c151a15f4ac477752a374ab5e5cdc273e6166fd3a2cee517f3dfaa2e09
  de/3_Encyclopedic_semantics/E04 [name - nationality].txt: e41f6dcbcc5404ddbb7848a4a869d6b2d3be7dc84402287e9dc003498ac04061
  de/3_Encyclopedic_semantics/E05 [name - occupation].txt: 8fda4e9ba5d0612bfa14ddb27d957a0335d2158b49de349451edd11e736cc08e
  de/3_Encyclopedic_semantics/E06 [animal - young].txt: a282c9bd7dc9d74e7de3aaa312396c7efedb644d78fd1b84ce2ce4c437f87f7f
  de/3_Encyclopedic_semantics/E07 [animal - sound].txt: b0827d384147dd36f8803d14b908cf9dafae412c4acffb6e17075d31ab3e82b2
  de/3_Encyclopedic_semantics/E08 [animal - shelter].txt: a03f6d68d19d2e2bc18e21a7826ab490fde11e72a2f92a00a2c2fbd8be9b91d5
  de/3_Encyclopedic_semantics/E09 [things - color].txt: e07ced6eb797397494ee0230be61a0e2f82e219e2cd618652348d98929675369
  de/3_Encyclopedic_semantics/E10 [male - female].txt: 3b0c89db14c84ac63567162cfa6f2b500ae4fdebbefb7e74fa0e6c82ddfc2deb
  de/4_Lexicographic_semantics/L01 [hypernyms - animals].txt: 105a3fc9e54484cf94fd9a1b8050b7f173c0d201d5e0fa0b4ee74a96cc5e61b6
  de/4_Lexicographic_semantics/L02 [hypernyms - misc].txt: cc5e7ff254adffa9105805256659987a7f809f086a0a32938f6973976b6cab32
  de/4_Lexicographic_semantics/L03 [hyponyms - misc].txt: 58d04ee3598c3cd30b7cf7a3ac2a73f9550c8f4dd234dc4c09927865d9d611bc
  de/4_Lexicographic_semantics/L04 [meronyms - substance].txt: bf53aefe14bd13f064edc7e7ee4626cfaccc15787199f379dafa01d7d25945ae
  de/4_Lexicographic_semantics/L05 [meronyms - member].txt: c66ac8c0955b66b692191d32f0bd716a0577e73517ea418015d743ef99037039
  de/4_Lexicographic_semantics/L06 [meronyms - part].txt: 1fc2ab5cb0c7610e4b4caf43216c99fc4876e254ad7e889c480e01a2ecf20881
  de/4_Lexicographic_semantics/L07 [synonyms - intensity].txt: 1349714bbbefa12d9a03eec3d82c3aef93b14d30b64dd169d8ab9703e821dab3
  de/4_Lexicographic_semantics/L08 [synonyms - exact].txt: ab673ec21f0ded7c042f38fa2ca065909928501d8551752f97f2809fe437a1a5
  de/4_Lexicographic_semantics/L09 [antonyms - gradable].txt: cb51d57a21085288e6b9571cbafcba7c67c9c2a20d5e73826bda8c5eed77a67a
  de/4_Lexicographic_semantics/L10 [antonyms - binary].txt: 128625d5382abd17b3cba0ca1d2a1f84bbf02d1c667ae3381bf8fc044dff351e
  es/1_Inflectional_morphology/I01 [noun - plural1].txt: 32d16f9ae2d67cc9e32382f18e9f46721b57e13ae4111716d4f37a15aa3b70be
  es/1_Inflectional_morphology/I02 [noun - plural2].txt: 66fbefc8d0512b3234230076ed259cb8fc311458b3759ac60f2aa20f5d578ae0
  es/1_Inflectional_morphology/I03 [adj_masc - adj_fem].txt: 6eade6831793be00c77d3830e80bd7cceefded7b078741f711bdef3c578624ca
  es/1_Inflectional_morphology/I04 [adj - superlative].txt: 78083c31022b875dae99a15b32a419f5a8cda1b83b87686ae0e48f9ea2167d3a
  es/1_Inflectional_morphology/I05 [verb_inf - 3pSg].txt: cfba602a10627c44ae522e373cfd177208e1d2679445ee87ab0b4a0323efbc40
  es/1_Inflectional_morphology/I06 [verb_inf - gerund].txt: 7099e1ba7faa3a17fbdbda4c95c236727bbdc444c95614e7058865c0776f91cf
  es/1_Inflectional_morphology/I07 [verb_inf - verb_part].txt: 1e90c2acd93056a254d1a1f68996a595419c95678b607f65f262990f8ba8d3f8
  es/1_Inflectional_morphology/I08 [verb_gerund - 3pSg].txt: f3865af8a93c237de4e399f5dc47330f43f81f6abb9dffcee0ea44e37f5cb7c6
  es/1_Inflectional_morphology/I09 [verb_gerund - verb_part].txt: 7ed120a399e2c0b39016cbf5e1177be2d87c6bf8cdba76ee83040486b6184d16
  es/1_Inflectional_morphology/I10 [verb_3pSg - verb_part].txt: 3bfc5d4ad78c1df4f351d6b2b1fe18151548bbbfcbd13da1c46b71eb24fbf964
  es/2_Derivational_morphology/D01 [noun+ito(a)].txt: a554bf4bf5d8601ed228ce802f4fa80869be0b9c4611b007838ff53b31e3a1c5
  es/2_Derivational_morphology/D02 [neg+adj].txt: 1eedd01e3718e7c9744ebd3a850cbca17a83ee77dd1eac4e299dffbed15cc59b
  es/2_Derivational_morphology/D03 [adj+mente].txt: 09225168123b9a195055a386286470bc8a67c3680d8b5b6da98337ab717f40dc
  es/2_Derivational_morphology/D04 [sobre+adj].txt: 19d88892199df624846168e851a3d29a99ad5c893a2d916056c6ade8abfacdce
  es/2_Derivational_morphology/D05 [adj - noun].txt: 21c3a93082ec8664bea23ad3cedcc13c64725ffbc27ffff6a7651be7bdbce2f8
  es/2_Derivational_morphology/D06 [re+verb].txt: ed829d3514ce2bf6e53e93b66dcaf4d08b601b19ec4d517d9fca54f41140abfc
  es/2_Derivational_morphology/D07 [verb+(i)able].txt: 29855e81480802dc49152f448733f9d03eae0a9c42eb81c094d5b769f91b347c
  es/2_Derivational_morphology/D08 [verb - agent].txt: 12b74b58a3a6295ad7a68d863e0d75b2824a784c1f3d7437b413890eb5cbcbd1
  es/2_Derivational_morphology/D09 [verb+ción].txt: 87521ebf4a9f6095e02cc8f6f66a45402502afa96bc068826db7fa917009d144
  es/2_Derivational_morphology/D10 [verb+miento].txt: 425c9d6e360f8727cfb3150f25c4351d6e2acd1a27ca47cb26c2d751a3b99d54
  es/3_Encyclopedic_semantics/E01 [country - capital].txt: 8a3bfe90b35705672ee2effaccb347b6ca4d7e7f500abb5664dea0d1ba8fa20f
  es/3_Encyclopedic_semantics/E02 [country - language].txt: 0535320f2eff8760ad6d9d4c213dde561f2382395d3094cc0c9c1703244e455f
  es/3_Encyclopedic_semantics/E03 [ES_city - CA].txt: f70d500364cdd5ad49c4aa65ae342b3dd95e9341bfbee60ec1ce294cc60ab9a1
  es/3_Encyclopedic_semantics/E04 [name - nationality].txt: a3b4c9c902c707606ff6646f262397e9394abf3e1f467b33e776812578a3d6ce
  es/3_Encyclopedic_semantics/E05 [name - occupation].txt: ee1b6afa899c312672681b27a29ec5f330346708d7c51b48b0d1df8454521268
  es/3_Encyclopedic_semantics/E06 [animal - young].txt: fe6523aae42a1eb2c20de51a6e445876b9f649d3997ea720393fed4858d722d2
  es/3_Encyclopedic_semantics/E07 [animal - sound].txt: 73abb826198f0339e93bb7f9192237d20332d08f5997521b1835b86bbb6c5da9
  es/3_Encyclopedic_semantics/E08 [animal - shelter].txt: 19029b79f4a4a4e6ee445dfa271597b20383a9c01681d24ebf44a885fa614669
  es/3_Encyclopedic_semantics/E09 [things - color].txt: c28b444b6d6a339fe1fd01e53dc5083c2dd9725ee2ae96b31c77b3c2baaa60ab
  es/3_Encyclopedic_semantics/E10 [male - female].txt: 347aa362a870c510db2f8cc8f9cb9bd7f2e151da2cc4fd5d4e0041e30e816ffc
  es/4_Lexicographic_semantics/L01 [hypernyms - animals].txt: 455ba9906fff2594444124c3bde9816982c4491d8655df7ffeaf8d78d61707ca
  es/4_Lexicographic_semantics/L02 [hypernyms - misc].txt: b1353099d01d95026a508f2a46baee84b86c5b7a1dc2ca5f1e045b0f17ec3d30
  es/4_Lexicographic_semantics/L03 [hyponyms - misc].txt: 42352fb4f96561b23f66605f3fd496b9baec80b79ce31c3e154f7f6fe68a5a2c
  es/4_Lexicographic_semantics/L04 [meronyms - substance].txt: 8a887427b35905746c1152cbeefa7e72ec3c778140b97a272f3a2d4a40ca8331
  es/4_Lexicographic_semantics/L05 [meronyms - member].txt: 4ac6087820abe689baba8d40e587907e593eb69f429b5b7b3b7950d2ff5270ee
  es/4_Lexicographic_semantics/L06 [meronyms - part].txt: 9a4be66d05aa168fd0a920e43d9aabf8bb9162b684c92b9847196cfdf967575d
  es/4_Lexicographic_semantics/L07 [synonyms - intensity].txt: 81205c9fd591b19a1bddbf3bf0b5b1c2d5b61d42b9d1202add66d3b1aea4396a
  es/4_Lexicographic_semantics/L08 [synonyms - exact].txt: 80b082407e950b2ee9e61f23242b65b18cdcca02b19a6cc64a9d3f784dc585ba
  es/4_Lexicographic_semantics/L09 [antonyms - gradable].txt: 959daaa855c013ea91e8e70cb917eac0b9bd278179ff8a1419d6ef7a6b1e7dbc
  es/4_Lexicographic_semantics/L10 [antonyms - binary].txt: e70743963a65c5ddf832f70a48e30281cf8ba4a3ba74d09ffce3d3dc22c07d1d
  fr/1_Inflectional_morphology/I01 [noun - plural_reg].txt: 9851ad1025916fe708e934c3fcaa0333abcdf6e429cc9c44ab975a374c2db1d9
  fr/1_Inflectional_morphology/I02 [noun - plural_irreg].txt: 39f432e7bfee13ce889bf0aa8b0b952dc3aba57b5cf77dc5799e68aed61bcc5b
  fr/1_Inflectional_morphology/I03 [adj_masc - adj_fem].txt: 3e11105db86cdc970a728d14505ecb41b990f530ddda782214850a2a072c647b
  fr/1_Inflectional_morphology/I04 [adj - superlative].txt: 7c84a070674925670e22a794f7181314343f714a7f0d84338e011fd0a20ec553
  fr/1_Inflectional_morphology/I05 [verb_inf - 3pSg].txt: 3bc9381cbd61a20b4956b6f28cfadda78962caae1512d4f96514c627a502e67e
  fr/1_Inflectional_morphology/I06 [verb_inf - VpresP].txt: 2cfdef5828fa008d3495a700e18d9be1b39af5319f7a8f34f3cf79204651dc32
  fr/1_Inflectional_morphology/I07 [verb_inf - VpastP].txt: 79c2be4c2942bd1b8023fa15b4dfd4994414c461129de41701b4422d0987b100
  fr/1_Inflectional_morphology/I08 [verb_VpresP - 3pSg].txt: a7b16f9c68991b19296599916427b4dc1deaa9664ef92ecc899f055b15dad7a4
  fr/1_Inflectional_morphology/I09 [verb_VpresP - VpastP].txt: 7396ddc0a77c2858d3714c8b8bb34880e6d5e974532cc604dee1fde3eab1b0c7
  fr/1_Inflectional_morphology/I10 [verb_3pSg - VpastP].txt: 61ab90701308fc34bc919a303c2aa34f5357d7080a3ab15dd4543b16763a9eb1
  fr/2_Derivational_morphology/D01 [noun+el].txt: 911130f314d4e5a2aad94cc6ef1e7859e2bf6f471f466107bbc0fdb42706e3c4
  fr/2_Derivational_morphology/D02 [in+adj].txt: 5ad0ba49e938bd06be480d1b99a1e767a69cf4939d91569e93bbcba201d3e760
  fr/2_Derivational_morphology/D03 [adj+ment].txt: 78e1c927b448cecd09054b57762996f688292d264d392e2747528490b5daccf8
  fr/2_Derivational_morphology/D04 [sur+adj].txt: 83e249123ef9fe21f8c28f60609a1a4307fa8b2dbbde5a3b0aef5fab76bb4217
  fr/2_Derivational_morphology/D05 [adj - noun].txt: ac69e387d10f9fb7f3776257019b7afecec89dcc47565316ce4394ae2e5140ec
  fr/2_Derivational_morphology/D06 [re+verb].txt: a4635bb7ec4215a3f9197b872ba374166466dd43e4dba745424c66fdb1882761
  fr/2_Derivational_morphology/D07 [verb+ble].txt: 60dd859d55e941056b2634f874eed4b2e562f1881e2f42b1dbbacbb97b0c1f74
  fr/2_Derivational_morphology/D08 [verb+eur].txt: 7913a5c41502b10115560c107085a67390ba34f742fd5f2d26aa25f64f705da5
  fr/2_Derivational_morphology/D09 [verb+tion].txt: 28d3e1ea281edf08617ff11b452fed71f5921eb5f407c3f868e3b12854fa4444
  fr/2_Derivational_morphology/D10 [verb+ment].txt: da5194ad328a33d74514f35b1a4a4d7541e44e74fca9e61826038e868041739c
  fr/3_Encyclopedic_semantics/E01 [country - capital].txt: 1f5e99f231d7ea0b4ecc127df829e8e94893243f3a3816aef083bcba05f6b651
  fr/3_Encyclopedic_semantics/E02 [country - language].txt: ffbbcec4e0b6d5da13029cde5dfbddd3de44b962959535b9ef32a927fb683bb2
  fr/3_Encyclopedic_semantics/E03 [FR_city - depart].txt: 65ade5cd6e9ef516d3ffb116686daf5381ebbc9f58df3528cfd83080d928b95f
  fr/3_Encyclopedic_semantics/E04 [name - nationality].txt: 666e8bab8e5f97617851486f9557c0eff0e6a08f30f37b3470061bfbc3836f5b
  fr/3_Encyclopedic_semantics/E05 [name - occupation].txt: e148b1c1e5b65eac2add1525528cc7af79e520f366f95a2e421c70fcf3d6dc06
  fr/3_Encyclopedic_semantics/E06 [animal - young].txt: e340c624082b7a85fad1de7121d0377a30f0cf0c867974626f4059c72f18e38c
  fr/3_Encyclopedic_semantics/E07 [animal - sound].txt: 390e984da8b7d44a53dfb05fc9a794bca9bc3da1864c838d81c6e3d07e9772f6
  fr/3_Encyclopedic_semantics/E08 [animal - shelter].txt: c0a92390d617122124c3ff7f18e3f6c36b73cab41662c3104ef70773853337fe
  fr/3_Encyclopedic_semantics/E09 [things - color].txt: 4224247fb67cdee5ba5eb346b1094f1c3fc09648fae87c4443e760ef6b889338
  fr/3_Encyclopedic_semantics/E10 [male - female].txt: 1ae169bc5027319f5526c6677c931101303561237d3be4d54868def38fb4b7e7
  fr/4_Lexicographic_semantics/L01 [hypernyms - animals].txt: bbf48e331cea90cbeb939105b998da6eab8088a565345c1bf88f6f311812b641
  fr/4_Lexicographic_semantics/L02 [hypernyms - misc].txt: 8a7f8a085025ae2eff0d4c10db0a47de4ce24cbc4c98005d755fd351d575a5bc
  fr/4_Lexicographic_semantics/L03 [hyponyms - misc].txt: f10c1ddf465e147082aef1d89b027b0e22b5300901080bd0a2e863bc94a7ff58
  fr/4_Lexicographic_semantics/L04 [meronyms - substance].txt: 8c6b74b9c38ce0491d209cf5feb3e9d8e95128dd9f6467953047fb9e307e3faf
  fr/4_Lexicographic_semantics/L05 [meronyms - member].txt: 993ea1c749195876a14fdb341c672c5a86430f9c43b7d024b81c9adee3fe08b5
  fr/4_Lexicographic_semantics/L06 [meronyms - part].txt: c503d7a313f4dd4987ceb1b532c31b9814be2baf69fae92dc647099531d3e151
  fr/4_Lexicographic_semantics/L07 [synonyms - intensity].txt: bd8ac160ad0f77c982e27a280fb04b3b7ba8ef867143e0760e61a442393e2542
  fr/4_Lexicographic_semantics/L08 [synonyms - exact].txt: 80b60ce016bd4ac4af8c83a63cdb528f5697c0513db1c23f43d981c75c107948
  fr/4_Lexicographic_semantics/L09 [antonyms - gradable].txt: 972046aabd6337d76903ff22bcc9ea9b9121a7265af0e32be8a145e27b270322
  fr/4_Lexicographic_semantics/L10 [antonyms - binary].txt: 3797f0ab282785b5b416eb5b0b54e517bb06382cd47b9170513ca53b5b04f601
  it/1_Inflectional_morphology/I01 [noun - plural1].txt: f5f9e584cff6ee3a2238d7e95cec310088df357295699d1ba02e7ae597f3b4a5
  it/1_Inflectional_morphology/I02 [noun - plural2].txt: d856bdaaaf52809733738c683dab86ea1a1c79ba291b75e265a3c519ef861262
  it/1_Inflectional_morphology/I03 [adj_masc - adj_fem].txt: 0fc1d6ab3ce28e8cf7ecad8cbb644f50a89f84a0b93afe1bdb55b44fab4e7ead
  it/1_Inflectional_morphology/I04 [adj - superlative].txt: c23af5fd34e6702a0a10167e9d7bcf7ebc0c238499368995a1ed39c3682359a4
  it/1_Inflectional_morphology/I05 [verb_inf - 3pSg].txt: f9649d8a93f5157b30a86696612eea38f497c8017956656cfa73840cd621478e
  it/1_Inflectional_morphology/I06 [verb_inf - gerund].txt: fbf7c27d2c8f0776417f085a9a957e547afa8dcc596b0dcdf2f44c57223ccbdf
  it/1_Inflectional_morphology/I07 [verb_inf - verb_part].txt: bff5fa262ac092ae6596d76423770c551ff2c23468782a7529c7b80b51ca56f5
  it/1_Inflectional_morphology/I08 [verb_gerund - 3pSg].txt: 78d5e480debbca38acb20344def1230cea4c82f0eb9e5eabbf234b848facbfeb
  it/1_Inflectional_morphology/I09 [verb_gerund - verb_part].txt: 879f33057802803ec0b473215d8b6b75d7f6f4c251e0acd1fc70c43169bd0398
  it/1_Inflectional_morphology/I10 [verb_3pSg - verb_part].txt: 624786834ae1fb292e740df50fac605d922a7f8e477a8e36527f3f8200346a7b
  it/2_Derivational_morphology/D01 [noun+ino(a)].txt: 5227ccfdc722a87de114bc4b4ce8f0890e28b03e59481917948ba982ce0a190e
  it/2_Derivational_morphology/D02 [neg+adj].txt: 36bec9b28767cb6ad9f92569c2319b716621c96a325b8844c0e41fc9864bc4ba
  it/2_Derivational_morphology/D03 [adj+mente].txt: 98f7dd2e61c943d38f250161c2f8fe328bcba94c72d6fb819f2e67b0fc76b38c
  it/2_Derivational_morphology/D04 [sovra+adj].txt: a7355ade3ce035652ac6ba48e9c7169b4c53b2d8cc4841027bd34f097694bfae
  it/2_Derivational_morphology/D05 [adj - noun].txt: 912e0972e5a9b93248c6cdae51a19c26595498a2253a00e5c6811a582dfbae20
  it/2_Derivational_morphology/D06 [ri(e)+verb].txt: 3c2e3d77fedd097f09cc2f4ca916795b5e07ec2df1c3c1167a1329ee83e23eb1
  it/2_Derivational_morphology/D07 [verb+(i)abile].txt: d46a657472663ebf0bbf5549d19d0b16653f2618a0db6ebecb1c135b4883177e
  it/2_Derivational_morphology/D08 [verb - agent].txt: 51b126a683d76f5b74b49a93b74212ea0ca07227cc3db939df423b3291b04401
  it/2_Derivational_morphology/D09 [verb+zione].txt: 9cb5bde9cade70963c26f43fa915c4666a653fddf265cedc3096f5ad6c9ef493
  it/2_Derivational_morphology/D10 [verb+mento].txt: b141200f5564fe333232292ec8fa82c4ed2b150c74404da6db61187d12b319f8
  it/3_Encyclopedic_semantics/E01 [country - capital].txt: c5949c5ed28ed3bab4d4495e8285ec59eab42947a4468b570b11f6c482887424
  it/3_Encyclopedic_semantics/E02 [country - language].txt: da3539113c957dd18cdc83b5a744082a454faba70d8db06b15890d722f8b3172
  it/3_Encyclopedic_semantics/E03 [IT_city - regione].txt: 84e463d59cbf8de2bed44f3173fc4075cd33a5adb1afe67109ce2ee49a177be5
  it/3_Encyclopedic_semantics/E04 [name - nationality].txt: 3a5b97041f0c7d8037acbdcdbe0018c9ec9ab633504bd07b80cca3b4add1eaf9
  it/3_Encyclopedic_semantics/E05 [name - occupation].txt: 07411a8cabe87c2d8686de5dc4686e676e3f18147ef94525d8ba10f7b2eb8352
  it/3_Encyclopedic_semantics/E06 [animal - young].txt: 43cc55e9c5cd19078d8b406a7bbf4dee8e322f26b0348460bf4d7fe7d029d477
  it/3_Encyclopedic_semantics/E07 [animal - sound].txt: 662e60354bd782a51bfdd245ec5d6732d39a227848bb2bc034267169031ecbcc
  it/3_Encyclopedic_semantics/E08 [animal - shelter].txt: 9cf0a79c31b1cc8323cff8ecbaa73df0b4c7719cbb602dc559221c942c2c2012
  it/3_Encyclopedic_semantics/E09 [things - color].txt: b33f302b6933c155dc800492da70063116df6ddbfdd0e6a33f57548ebe477c50
  it/3_Encyclopedic_semantics/E10 [male - female].txt: bf1444dcd0ac05d660c8fa4ee494cca4da34c6a9cdb432a3458f7cee6d9047d6
  it/4_Lexicographic_semantics/L01 [hypernyms - animals].txt: bf91a2cd78b0d39aa292ccbee41d477ef6e36f386a63db9b0cf4f62e54f679b2
  it/4_Lexicographic_semantics/L02 [hypernyms - misc].txt: 41e4626b19c42d145dfabfc6d472d2f71252e7e16cf93a1f52434e440d6c98ff
  it/4_Lexicographic_semantics/L03 [hyponyms - misc].txt: 1b501e966e255f225c4e1f2e674d53c1ebe18bb604dc3fa18da319430cdd7cc7
  it/4_Lexicographic_semantics/L04 [meronyms - substance].txt: c71703ea55940a45a82db808cefd4c2762622c9d7dc43bada80713b6c15ca493
  it/4_Lexicographic_semantics/L05 [meronyms - member].txt: e0c2d8b6e77d5a90ea791f8e85f92000a430946054cbcaf89337d70bbd6bc35c
  it/4_Lexicographic_semantics/L06 [meronyms - part].txt: e5caf13c5fc4475d22ce7046888ad23ff1c6e0ac7931e7932390b59b148929e1
  it/4_Lexicographic_semantics/L07 [synonyms - intensity].txt: a48490dab0dba39ec1f7668680674b4e5ef3886b31d8845c09773c04b84280ab
  it/4_Lexicographic_semantics/L08 [synonyms - exact].txt: 9f31fd1ff5e2458cb0361ce152a6c10c7b6b9198cc213156a529021c9973db44
  it/4_Lexicographic_semantics/L09 [antonyms - gradable].txt: 4f5c64ee3cc3c2c647c07f83db32eb22adce362c87910358cbe4f66b481e5639
  it/4_Lexicographic_semantics/L10 [antonyms - binary].txt: cb704fdcdf74a29f17843f5bfe17695475b3320ada54717cbcddbdd59279016d
  nl/1_Inflectional_morphology/I01 [noun - plural_reg].txt: a2a9f0a61ff87a6b944522c34aa526a8df0fcbb8bddbc935d40d5f4a185a87a5
  nl/1_Inflectional_morphology/I02 [noun - plural_irreg].txt: 623d00fbcbb2607ea7253523fa36ceea174a6221b094948b4bd8c86fd157b236
  nl/1_Inflectional_morphology/I03 [adj - comparative].txt: 671979ceddca0689f6c37457b4a4a025e56b2c0b344b283546ed2c6ed41e5540
  nl/1_Inflectional_morphology/I04 [adj - superlative].txt: 55d30a7affc7f53dfda85abd12336b82305cc1b88870e4aeed6a919bb3b34362
  nl/1_Inflectional_morphology/I05 [verb_inf - 3pSg].txt: 3f84673adb19bb284af174cabf11ad52d376711d568eb39b8cf1203319533856
  nl/1_Inflectional_morphology/I06 [verb_inf - VpresP].txt: 556985e6ca987639009b2effee39008aa7c0f9e917fcfb103050533dcd3ffa57
  nl/1_Inflectional_morphology/I07 [verb_inf - VpastP].txt: cbcd94afebb0897e5745b40621fb7b3e8bdfffc48440a996084af3db0c73482f
  nl/1_Inflectional_morphology/I08 [VpresP - 3pSg].txt: 85429615b671776b392810a6535d509af7bc3d84083a658e35ea32a37bd3ae93
  nl/1_Inflectional_morphology/I09 [VpresP - VpastP].txt: 64314a18407c83ad0646c294860e3f392ef9452cdc663e8de8ad4e738dfb5e97
  nl/1_Inflectional_morphology/I10 [verb_3pSg - VpastP].txt: e5c1a956e4588b5ec6a7254c090ef72e890cc62b39931e4b4b47628549ed8c8e
  nl/2_Derivational_morphology/D01 [noun+loos].txt: 387cc38946b4757f8378d2f709015edcc0159bb496bd0b167b66afe5f6eaf95b
  nl/2_Derivational_morphology/D02 [on+adj].txt: 3f0023407645ae142c181ae502460004f75b15a55934e0ba05d1666f0cb3768d
  nl/2_Derivational_morphology/D03 [noun+lijk].txt: 0a060a4b8198622914db92cb1b7bf5ff010043dacad6d3f685e341014f4fa2f9
  nl/2_Derivational_morphology/D04 [over+adj].txt: 343f32a08899326b8b431f68c2af7f1d9ce927377f23cf7140398298b9154142
  nl/2_Derivational_morphology/D05 [adj - noun].txt: ffdc4855b41676ea3962950dcc1d2132cbef381d93a88257b12a6c8bbb5d4b6a
  nl/2_Derivational_morphology/D06 [her+verb].txt: 2db188536b4b3db99923dd7336dd2024a54b49e8d0ac8cfea5c3eaf1a174a67e
  nl/2_Derivational_morphology/D07 [verb+baar].txt: fd76e3992c9c03a648787ac5524b977c1fb85ba46f06b06b441f4e32854e316e
  nl/2_Derivational_morphology/D08 [verb+er].txt: 2522a069869d536b40d2fe232ffe94dec3abc4bfeb6da0d7192dd498c2488636
  nl/2_Derivational_morphology/D09 [verb+tie].txt: 4584c2bd6d9c1c9a29d34bb2773e520543afeb3948eb222f2b9738b97bf858ca
  nl/2_Derivational_morphology/D10 [verb+ing].txt: ba74a85bc669d50c2bb86aa24b19c20c8211dcf5a1212194d1acc71d4d7be44b
  nl/3_Encyclopedic_semantics/E01 [country - capital].txt: aa8aba762b1e00d85588104f02cc168352599fea0e25c41d6afbfd2e15d547d9
  nl/3_Encyclopedic_semantics/E02 [country - language].txt: 0490811d9920d58e7464988fed65e77509fdcd421447388457955bf532bef7e8
  nl/3_Encyclopedic_semantics/E03 [NL_city - province].txt: 4179d7aadafc8c34f5170607f657cf0712a31282a39f1a67d57a95feb51d1446
  nl/3_Encyclopedic_semantics/E04 [name - nationality].txt: 705da8199e4eacd2b9eb346e1d06f36175e9c56e17f24e0ddc6ba4d404bca772
  nl/3_Encyclopedic_semantics/E05 [name - occupation].txt: 9bdb9a98dcca703edf7710ed72c98597fcbd6b9d2eb9091aab79c9cc43326e59
  nl/3_Encyclopedic_semantics/E06 [animal - young].txt: 622510cc547123672beb3180718fb3d94e20e05ad9d364d2349f6aa62afc56d7
  nl/3_Encyclopedic_semantics/E07 [animal - sound].txt: b52555a31547dd100ec1c85f1d4aafebd544e83cd0da1bd1ddecac1001cc18fe
  nl/3_Encyclopedic_semantics/E08 [animal - shelter].txt: a37a79a0d511cb0ccabddce390faea6c1be4098551c8640abdd1826449d721b5
  nl/3_Encyclopedic_semantics/E09 [things - color].txt: a66d5efbcaa002bdef5c6340359f37389d7bc8eb86ce54344abc75ce94aac986
  nl/3_Encyclopedic_semantics/E10 [male - female].txt: 9e90ee1b99358f983279c37b32475389dd67b286ebebf317e3c5eaddae2c0b38
  nl/4_Lexicographic_semantics/L01 [hypernyms - animals].txt: eb097a6799235a578504df7c81cd3d5bdd0534ce55dfabd56c51362f3a4d60a9
  nl/4_Lexicographic_semantics/L02 [hypernyms - misc].txt: ae5c888c2a8188975f9855d415188d53b6154b3d3a8eb353d4c9983584a7bc91
  nl/4_Lexicographic_semantics/L03 [hyponyms - misc].txt: 776307cd3dda9e90bc4383de318c676e5ae5cc38488931b7438b3b283755b50b
  nl/4_Lexicographic_semantics/L04 [meronyms - substance].txt: 58866000b75f2449cf8bdbb44ec9cb4a8ae0958c6ef7f5d7748f5caf0656f8cf
  nl/4_Lexicographic_semantics/L05 [meronyms - member].txt: 006329bc99923e90bf8d60d25d5def666e7928aa65c2b4eb641663b144c4e1d4
  nl/4_Lexicographic_semantics/L06 [meronyms - part].txt: 06d1ce741e7a4ad7d4fa56d2caee13e58b67a8da6b32a9c6b9f6532fee464439
  nl/4_Lexicographic_semantics/L07 [synonyms - intensity].txt: 177308e20588155d7268577d516295b86377124f9dd0eaadd093319dbc966440
  nl/4_Lexicographic_semantics/L08 [synonyms - exact].txt: 84d2934a6c427bd0b88e8bd4f91818a82deb0ec5b3b22228299defac659ade72
  nl/4_Lexicographic_semantics/L09 [antonyms - gradable].txt: d719f570b379231b9d7dfa0abdd4e4b1dbe96a520a068f10c56a693adc16bd7c
  nl/4_Lexicographic_semantics/L10 [antonyms - binary].txt: ceef658f6d050e82c01ba6efa0c559af8b673372c330e2c8d4d1e775e97af9fc
  zh/2_Derivational_morphology/D01 [adj+du].txt: 71e11c2d10bf01b563bd554b0eeeb4d4ee7deed2c7a19be66fb807fb5c144acd
  zh/2_Derivational_morphology/D02 [adj+hua].txt: 8deecbd25e5d3f80908b98e8db1c8850146becba83cad374a9660faacfcbc2af
  zh/2_Derivational_morphology/D03 [adj+xing].txt: 9a885617f4a86e4761c491af61dcf3e0139ba41d6c3cfd558be3ff624c9bdc4e
  zh/2_Derivational_morphology/D04 [noun+xue].txt: a20e651410eea282d4452ba2062f48620fa3499e61f60b7d5c3d7a0bf6b0422d
  zh/2_Derivational_morphology/D05 [noun+zhuyi].txt: c4716a8d900a603a9e12d652312396cd0c1af4c3e17ed59788a1d99d181bad4d
  zh/2_Derivational_morphology/D06 [noun+r].txt: f4d5dc38f6137b0d62e71b306059b5c8956b090010e12f86d49088b182e58488
  zh/2_Derivational_morphology/D07 [verb+ji].txt: a307b96c8724824867e32b038ae646286a8e781b1fea6d98c151318d14720ec3
  zh/2_Derivational_morphology/D08 [xiao+noun].txt: 4d2e13bb745f744a9c9237c0f85bd554f47b534ebcb7066e7ca141d95fc0f8f3
  zh/2_Derivational_morphology/D09 [verb - agent].txt: f44c14ab187b7106414d21b16c93ce4273c1370da49486d46b8173624aace7bb
  zh/2_Derivational_morphology/D10 [verb - redupl].txt: 9e5c6eb781b326fb85205895cbbd62051a56d11b6755a14048a6b7325dcd5fc8
  zh/3_Encyclopedic_semantics/E01 [country - capital].txt: 010687519da7ee8baa0b593565ae15b4a10e123d52af531ebb0fbb24a13e3286
  zh/3_Encyclopedic_semantics/E02 [country - language].txt: dc594d94f54d80ca6805f04e4ad5ad5e62e372add31eeb58cd848188a965f5f7
  zh/3_Encyclopedic_semantics/E03 [ZH_city - sheng].txt: 405e451d605bf82e74ff0720d603b0d54399813697e43966e7ade2b0dbe38677
  zh/3_Encyclopedic_semantics/E04 [name - nationality].txt: 7ae9367e459f57333ce2d0676b40e8fb78c015cd218feff9101fa4a6f39c8827
  zh/3_Encyclopedic_semantics/E05 [name - occupation].txt: 13c624fc2e21d493986d8445c89197bbf9ffccae0c13cd3ff58d4e67b7c893e3
  zh/3_Encyclopedic_semantics/E06 [noun - classifier].txt: 62c4a8b97fc3c202379b6e1b8759b82ffa520a83296e5e453b1ceeeb6ae80650
  zh/3_Encyclopedic_semantics/E07 [animal - sound].txt: 65087a5719fb53d6dae21dda1a6d9f936d11fd6408b461601f3ddc6ced0a9f0a
  zh/3_Encyclopedic_semantics/E08 [animal - shelter].txt: f68e6d19c4ff5822572acdb7dc8e8fbecfa831d5ba4fb9db20e3c6ca06adc417
  zh/3_Encyclopedic_semantics/E09 [things - color].txt: df2958557af680cb1a0a6cffbcdea3eee0442340e9332a654d0370efab9e02aa
  zh/3_Encyclopedic_semantics/E10 [male - female].txt: 9512a37b5491102e3b201fb35c6f293629b2eb5e9d8a6e0425707d7fea764462
  zh/4_Lexicographic_semantics/L01 [hypernyms - animals].txt: 1be30ceffed51b74f0dbad5f2a8d6fd045674f7f9adc4e986ca7c6dce738058b
  zh/4_Lexicographic_semantics/L02 [hypernyms - misc].txt: 72b6c039267d6185abdb91a1ad9d9823dbffc43a4d63939b1caae870268a9a94
  zh/4_Lexicographic_semantics/L03 [hyponyms - misc].txt: f4fe1f0058eded5333a3be19a18ee19c66e422a87174bd89a31ae040fdd42c37
  zh/4_Lexicographic_semantics/L04 [meronyms - substance].txt: 2de2c8367d7ce24148ae069efcba034af992f162d129f76f73b20ea208efa766
  zh/4_Lexicographic_semantics/L05 [meronyms - member].txt: f830ac996bb725936b695ba5b17c857efeab821093fe58b48a783c7b62d03c41
  zh/4_Lexicographic_semantics/L06 [meronyms - part].txt: 5a537b45da85c271d5c504760e0540f3055aeb3b93408e561917d9b6c379227f
  zh/4_Lexicographic_semantics/L07 [synonyms - intensity].txt: 54611d0934a5bcf1a521dd7f3763fa13241c163fddf2a10ad5696c6febbfc307
  zh/4_Lexicographic_semantics/L08 [synonyms - elastic].txt: 3bc7babc29dd2eb6bbf7fec9b8e6d2507dce8fe52694a880db6906b855159229
  zh/4_Lexicographic_semantics/L09 [antonyms - gradable].txt: 06459e3c10abd3198a4f27d75d392782e76d4443c205db9dca07734f40e7a5ab
  zh/4_Lexicographic_semantics/L10 [antonyms - binary].txt: f606c579f7626d14d78dc38344809713a42e935f35558ca44cec0ffb7647cf92
