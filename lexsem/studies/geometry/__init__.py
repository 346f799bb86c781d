"""Studies of the shape of a vector space (Mickus 2022, 1.4, 6.1 and 6.3). They keep sums, and not the vectors."""
