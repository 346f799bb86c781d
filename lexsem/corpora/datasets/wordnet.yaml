title: WordNet 3.0
citation: "Christiane Fellbaum (editor), WordNet: An Electronic Lexical Database, MIT Press (1998)."
licence: WordNet 3.0 licence (Princeton University)
debian:
  name: wordnet-base
  url: https://snapshot.debian.org/file/78cc404951819f319f979e9b5d08db8304ce49b9
  sha256: 61060d960f9ada8fa120872312eccd3ecebfbab8c4579e4f5a74e1cf67620752
  directory: /usr/share/wordnet
files:
  data.adj: c89120dfc1f046ddff4a631bf9b7e9fa1a36b5e86565a23bf82dbe14f30b88a7
  data.adv: 444a63bf3955080ab7524f5079cfc07ff9bc682cb98bdb1db73b0fb9829f1139
  data.noun: fea17d2f9656611334eac790e5d69e47645fa180c4aa481fb4cd9b3520754ca2
  data.verb: adcf43e35b581e8036d8b5a52d63d9cd3d3b4870b2720d3c03c799df44777bc2
