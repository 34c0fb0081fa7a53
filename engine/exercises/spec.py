"""What an exercise is generated from."""

from dataclasses import dataclass
from typing import Literal, get_args

from engine.exercises.themes import themes
from engine.i18n import N_, Language
from engine.settings import bad_setting

Algorithm = Literal["id3", "c4.5", "cart"]
Difficulty = Literal["easy", "medium", "hard"]

ALGORITHMS: tuple[Algorithm, ...] = get_args(Algorithm)
DIFFICULTIES: dict[Difficulty, str] = {"easy": N_("Easy"), "medium": N_("Medium"), "hard": N_("Hard")}
DEPTHS = (1, 2, 3)
LAST_SEED = 999_999_999


@dataclass(frozen=True, slots=True)
class ExerciseSpec:
    """The same spec always gives the same table, so a link needs nothing more."""

    seed: int
    theme: str
    algorithm: Algorithm = "id3"
    difficulty: Difficulty = "easy"
    depth: int = 2
    language: Language | None = None  # of the table's words; absent: the reader's

    def __post_init__(self) -> None:
        allowed = {
            "seed": type(self.seed) is int and 0 <= self.seed <= LAST_SEED,
            "theme": self.theme in themes(),
            "algorithm": self.algorithm in ALGORITHMS,
            "difficulty": self.difficulty in DIFFICULTIES,
            "depth": type(self.depth) is int and self.depth in DEPTHS,
            "language": self.language in (None, *get_args(Language)),
        }
        for name in (name for name, fine in allowed.items() if not fine):
            raise bad_setting(name, getattr(self, name))
