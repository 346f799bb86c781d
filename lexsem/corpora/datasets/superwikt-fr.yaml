title: Noun senses of the French Wiktionary (SuperWikt-fr)
citation: >-
  Nicolas Angleraud, Lucie Barque and Marie Candito, Annotating the French Wiktionary with supersenses for
  large scale lexical analysis, COLING (2025).
licence: Not stated. Definitions and examples are Wiktionary text, which is CC BY-SA.
base_url: https://raw.githubusercontent.com/NicolasAngleraud/SuperWikt-fr/33d1bf6e4ad9119806b02542182a98a39530f753/
files:
  donnees_stage_wiktionnaire_supersenses.xlsx: b90c5c99366a47a507e8895476e7d1a70f468d68ef6398c7f1f721b978be9377
