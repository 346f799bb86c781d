"""The relation between the similarity of a word's usages and its number of senses (Garí Soler 2021, chapter 7)."""
