"""What an exercise is generated from."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ExerciseSpec:
    """The same spec always gives the same table, so a link needs nothing more."""

    seed: int
    theme: str
    algorithm: str
    difficulty: str
