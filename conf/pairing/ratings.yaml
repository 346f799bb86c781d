# @package data.pairing
# Graded pairs as two classes. Ratings in between are dropped.
_target_: lexsem.pairing.ratings.binarize_ratings
_partial_: true
below: 2
above: 4
