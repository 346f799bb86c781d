title: MCL-WiC, multilingual and cross-lingual word-in-context pairs
citation: >-
  Federico Martelli, Najla Kalach, Gabriele Tola and Roberto Navigli, SemEval-2021 Task 2: Multilingual and
  Cross-lingual Word-in-Context Disambiguation, SemEval (2021).
licence: CC BY-NC 4.0
base_url: https://raw.githubusercontent.com/SapienzaNLP/mcl-wic/30d05d85a9902081bec8ca2eb2ba552e7570b1e7/
files:
  SemEval-2021_MCL-WiC_all-datasets.zip: 595008e12a88c701850ddd0ca1e42d2a3385d51a6bac451f358f2d770b0ce6e0
  SemEval-2021_MCL-WiC_test-gold-data.zip: e94a0acbf035610c86efa327dcf156159159e2c37627e78b64098a7242f11e62
