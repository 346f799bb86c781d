title: WiC 1.0, the Word-in-Context data set
citation: >-
  Mohammad Taher Pilehvar and Jose Camacho-Collados, WiC: the Word-in-Context Dataset for Evaluating
  Context-Sensitive Meaning Representations, NAACL (2019).
licence: CC BY-NC 4.0
base_url: https://raw.githubusercontent.com/pilehvar/pilehvar.github.io/0253ea205a618ef3b150aa2f9c739e6e50488114/wic/package/
files:
  dev/dev.data.txt: 1c360246ffa3904fc1d8f6f16bb7ae0d7980a1a27e9200e9b43c32fd35af11e7
  dev/dev.gold.txt: 665ee959c2cf7db2a4255b7a049bdfa165b970482145cfd2ac456007d4dcf1d6
  test/test.data.txt: 28befe601f5bdbc8e452e9538f6d3582a164647ad5949a9808a74908e70031f7
  test/test.gold.txt: a69386c579762d9ddf988a61896a2e912f402410185f5e8316007093799b341f
  train/train.data.txt: 3a56ff8285ca9703d6c91dfb7cc79760171899c560bb6a8698fa4559a71b160d
  train/train.gold.txt: 3f614ca12c03a90fecc34471d8ae666f924a3c657b5620fcfb46d9b2b50bb7b2
