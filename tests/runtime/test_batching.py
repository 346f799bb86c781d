import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lexsem.runtime.batching import ShuffledBatchSampler, make_token_batches

length_pairs = st.lists(st.tuples(st.integers(1, 80), st.integers(1, 80)), max_size=200)


@given(length_pairs, st.integers(1, 500), st.integers(0, 5))
def test_make_token_batches_partitions_items_within_the_token_limit(lengths, max_tokens, seed):
    batches = make_token_batches(lengths, max_tokens, np.random.default_rng(seed))
    assert sorted(index for batch in batches for index in batch) == list(range(len(lengths)))
    assert len(batches) == len(make_token_batches(lengths, max_tokens))
    for batch in batches:
        assert len(batch) == 1 or len(batch) * np.array(lengths)[batch].max(axis=0).sum() <= max_tokens


def test_make_token_batches_adds_under_ten_percent_padding():
    lengths = np.random.default_rng(0).integers(3, 60, size=(20_000, 2))
    padded_token_count = sum(
        len(batch) * lengths[batch].max(axis=0).sum() for batch in make_token_batches(lengths, 2048)
    )
    assert padded_token_count < 1.1 * lengths.sum()


def test_sampler_order_depends_on_the_seed_and_the_epoch():
    def get_batches(seed, epoch):
        sampler = ShuffledBatchSampler(range(1, 100), 100, seed)
        sampler.set_epoch(epoch)
        return list(sampler)

    assert get_batches(0, 1) == get_batches(0, 1)
    assert get_batches(0, 0) != get_batches(0, 1) != get_batches(1, 1)
