"""Hydra's override grammar, extended to unquoted text in any script."""

import re

from hydra.core.override_parser import overrides_parser
from omegaconf.vendor.antlr4 import InputStream

# No keyword or number of the grammar contains this letter.
_PLACEHOLDER = "z"
_QUOTED_OR_UNSUPPORTED = re.compile(
    r"""(?P<quoted>(?:^|(?<=[=,:(\[{]))[ \t]*(?:'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"))"""
    r"""|[^\x00-\x7f]|[!#&;<>^`]|(?<=.)~|(?<=[^=,:(\[{ \t])'""",
    re.DOTALL,
)


class _UnicodeInputStream(InputStream):
    """The lexer classifies characters by `data`, and takes the text of its tokens from the unchanged `strdata`."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.data = list(map(ord, _QUOTED_OR_UNSUPPORTED.sub(lambda match: match["quoted"] or _PLACEHOLDER, text)))


def extend_override_grammar() -> None:
    """Makes Hydra read non-ASCII characters, apostrophes inside words and unused punctuation as letters.

    Quoting the arguments would not suffice: keys cannot be quoted, and a sweeper parses each job's overrides again.
    """
    overrides_parser.InputStream = _UnicodeInputStream  # type: ignore[assignment, misc]
