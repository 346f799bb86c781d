title: Samples of GCIDE's noun definitions
citation: >-
  Timothee Mickus, Timothée Bernard and Denis Paperno, What Meaning-Form Correlation Has to Compose With, COLING (2020).
licence: Not stated. The definitions are GCIDE's, under the GPL.
base_url: https://raw.githubusercontent.com/TimotheeMickus/mf-correl/c85cca2b5414f4e17c7ccc2b13825694cfd30be6/data/
files:
  exp2/csv/base/run-1.csv: 121a9257a914717b04fccf764893ba9a7015dce65e4a54b390e385339c23d2e8
  exp2/csv/base/run-2.csv: f14d335064f1e9bc79c54737a0e8f375aa7c26dd99e1605fa08272329935ff3f
  exp2/csv/base/run-3.csv: 504346ff7fc15ffe08193dacf1478c0b438ebea0912828c0fc5de2a377cd1482
  exp2/csv/base/run-4.csv: 0a51600167544a32edce8b7a36b1e18f34e725bed7a687ae5f6a89b53cca406b
  exp2/csv/base/run-5.csv: f0fe88dacc471d7f3f998eb77195fbc4d3f75f16496d0d2bd02723795ce1353c
  exp2/csv/paraphrase/run-1.csv: 097604c5c080a193c7e7c57075167e9e823faf29d4a3ba04afaec38bf68c603e
  exp2/csv/paraphrase/run-2.csv: bd5018a2941bf58f1df1596fdecc80f9976e01ba452081e1059c2bf189f9c379
  exp2/csv/paraphrase/run-3.csv: a3cb00d2d502bff3c8119232367a02b955d3c5f77b5c3ce62d1170d2354d80a1
  exp2/csv/paraphrase/run-4.csv: 87a5052cc1e2554189fe98e3efadd768df3cff512bc889ff59df4ba7157a33cc
  exp2/csv/paraphrase/run-5.csv: 64e579f411f00cf27b775d4270ddc75b0335967219358d7d75e3630da695f288
