"""The reference by which a checkpoint finds the pretrained weights that it does not store."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

from lexsem.encoders.model_files import ModelFiles
from lexsem.errors import InputError


@dataclass(frozen=True)
class ModelReference:
    """One version of a pretrained model. Exactly one of `revision` and `checksum` is set.

    Attributes:
        name: The Hub name, or the absolute path of a directory.
        revision: The commit on the Hub.
        checksum: The hash of a directory's weights, tokenizer and config.
    """

    name: str
    revision: str | None = None
    checksum: str | None = None

    @classmethod
    def from_source(cls, source: ModelFiles) -> Self:
        """Returns the reference to the version that `source` has opened."""
        if source.revision:
            return cls(source.name, revision=source.revision)
        return cls(str(Path(source.name).resolve()), checksum=source.identity)

    def open_source[Source: ModelFiles](self, source_class: type[Source]) -> Source:
        """Opens this version of the model, which is downloaded if necessary. No code of the model is run.

        Args:
            source_class: The class that loads this type of model.

        Raises:
            InputError: If the model is missing, or its files have changed.
        """
        if self.revision:
            return self._open_revision(source_class, self.revision)
        if not Path(self.name).expanduser().is_dir():
            raise InputError(
                f"The checkpoint needs a pretrained model, but the directory {self.name} does not exist. Restore it."
            )
        source = source_class(self.name)
        if source.identity != self.checksum:
            raise InputError(
                f"The pretrained model in {self.name} has changed since the checkpoint was trained: its checksum is "
                f"{source.identity}, not {self.checksum}. Restore the original files."
            )
        return source

    def _open_revision[Source: ModelFiles](self, source_class: type[Source], revision: str) -> Source:
        description = f"The checkpoint needs revision {revision} of the pretrained model {self.name}"
        if Path(self.name).exists():  # `transformers` would load this path, whatever the revision.
            raise InputError(f"{description}, but a local path has that name. Change the working directory.")
        try:
            return source_class(self.name, revision)
        except InputError as error:
            raise type(error)(f"{description}, which could not be loaded. {error}") from error
