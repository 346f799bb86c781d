"""A progress bar that appears only on a terminal, and only after two seconds."""

from functools import partial

from tqdm import tqdm

show_progress = partial(tqdm, leave=False, disable=None, delay=2)
