"""Row counts and provenance of the data that a run reads, so that no row is dropped without being reported."""

from collections import Counter
from dataclasses import dataclass, field

BLANK_LINE = "blank line"


@dataclass
class Ledger:
    """The row counts and input files of a run.

    Attributes:
        read: The number of rows read. A reader increments it for every row, including those that it drops.
        dropped: The number of rows that were read but are not used, by reason.
        notes: The number of other events, such as repairs to rows that are used, by description.
        checksums: The SHA-256 of each input file, by relative path.
        datasets: The catalog names of the public data sets that were read.
    """

    read: int = 0
    dropped: Counter[str] = field(default_factory=Counter)
    notes: Counter[str] = field(default_factory=Counter)
    checksums: dict[str, str] = field(default_factory=dict)
    datasets: list[str] = field(default_factory=list)

    def drop(self, reason: str, count: int = 1) -> None:
        """Adds `count` to `dropped[reason]`. A count of 0 or False creates no entry."""
        if count:
            self.dropped[reason] += count

    def note(self, event: str, count: int = 1) -> None:
        """Adds `count` to `notes[event]`. A count of 0 or False creates no entry."""
        if count:
            self.notes[event] += count

    def merge(self, other: Ledger) -> None:
        """Adds the counts and the sources of `other` to this ledger."""
        self.read += other.read
        self.dropped += other.dropped
        self.notes += other.notes
        self.add_sources(other)

    def add_sources(self, other: Ledger) -> None:
        """Adds the checksums and data sets of an auxiliary resource, but not its row counts."""
        self.checksums |= other.checksums
        self.datasets += [name for name in other.datasets if name not in self.datasets]

    def format_notes(self) -> list[str]:
        """Returns a sentence for each entry of `notes`."""
        return [f"{count:,} {event}." for event, count in self.notes.items()]

    def format_summary(self) -> str:
        """Returns a sentence with the number of rows read and dropped, the most frequent reason first."""
        reasons = "; ".join(f"{count:,} {reason}" for reason, count in self.dropped.most_common())
        dropped_summary = f"{self.dropped.total():,}: {reasons}" if reasons else "none"
        return f"Read {self.read:,} rows and dropped {dropped_summary}."
