"""The named choices of a Transformer encoder's options. Importing this module does not import torch."""

from typing import Literal

type Pooling = Literal["mean", "sum", "first", "all_but_last"]
type Precision = Literal["auto", "32", "bf16", "int8"]
