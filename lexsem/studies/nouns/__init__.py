"""The properties of nouns that models encode (Garí Soler 2021, chapter 9)."""
