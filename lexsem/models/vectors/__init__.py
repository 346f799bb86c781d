"""Models that learn word vectors from running text (Mickus 2022, 3.4.1; Garí Soler 2021, 2.2)."""
