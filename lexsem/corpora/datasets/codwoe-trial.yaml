title: CoDWoE's trial data
citation: >-
  Timothee Mickus, Kees van Deemter, Mathieu Constant and Denis Paperno, SemEval-2022 Task 1: CODWOE, Comparing
  Dictionaries and Word Embeddings, SemEval (2022).
licence: CC BY-SA
base_url: https://raw.githubusercontent.com/honghanhh/codwoe2021/571996b7a19fd8c33b45e19ac2cbcae35b9b5f6c/baseline_archs/code/data/trial-data_all/
files:
  en.trial.complete.json: ed162513c01892a33267570d29a050b6d4968dd61904b6ce6ffe08bf87f24baa
  es.trial.complete.json: 3f01ad86123af84bd2036736ab848d3f94163127c3bdbf3d85528daeccb2164b
  fr.trial.complete.json: 3c34cea8bc140f09ff6b3770ed3b2683bc77ce5d314e672683a759fd7b7dcbf9
  it.trial.complete.json: 69e83d577f2c71bd0aa77e0d5dfa7dd9907de7933369f9e5d698a30d8c307097
  ru.trial.complete.json: 1cfe31f1aa9ba0afff8dd732e40ca6daf9fcb1822125e314fa5a2e00bb0589d0
