title: Littré's Dictionnaire de la langue française
citation: >-
  Émile Littré, Dictionnaire de la langue française (1863-1877), in François Gannaz's XMLittré 1.0.
licence: The text is in the public domain; its markup is GPL-2.0-or-later.
cache_records: true
debian:
  name: stardict-xmlittre
  url: https://snapshot.debian.org/file/752fbc36970f6747315a23c3b46c06cf92840fc2
  sha256: 05e9b0e4f534256c2db5325fc10cb90eeb2f459c465e4ab37e1804ecd34e3de5
  directory: /usr/share/stardict/dic
files:
  XMLittre.dict.dz: d4c9d112bbc8c267a98bcbc323f3225c658d37b7a139c513fd962145377e82c3
  XMLittre.idx: 4c2644a4e43abaa2baa992773685f1f58b05ad04ddcdb3e346d685a542d3a31e
