from lexsem.studies.substitution.candidates import select_single_words


def test_select_single_words_sums_weights_of_spelling_variants():
    assert select_single_words({"arrive": 4, "arrive ": 1, "Arrive": 2, "turn up": 3}) == {"arrive": 7}
