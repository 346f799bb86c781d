"""The intensity of scalar adjectives, as a direction in their vector space (Garí Soler 2021, chapter 8)."""
