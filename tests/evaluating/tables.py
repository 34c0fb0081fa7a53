"""Seeded tables whose truth is known."""

import numpy as np
import pandas as pd


def noise(rows, seed=0):
    """No attribute says anything about y, which is "a" in 60% of the rows."""
    generator = np.random.default_rng(seed)
    return pd.DataFrame(
        {
            "number": generator.normal(size=rows),
            "other": generator.normal(size=rows),
            "code": generator.integers(rows // 4, size=rows).astype(str),
            "y": generator.permutation(np.where(np.arange(rows) < 0.6 * rows, "a", "b")),
        }
    )


def signal(rows=200, seed=0, blanks=True):
    """Three classes that follow x and colour, with some noise; `idle` plays no part."""
    generator = np.random.default_rng(seed)
    x, colour = generator.normal(size=rows), generator.choice(["red", "green", "blue"], rows)
    level = x + (colour == "red") + 0.4 * generator.normal(size=rows)
    frame = pd.DataFrame({"x": x, "colour": colour, "idle": generator.normal(size=rows)})
    frame = frame.mask(generator.random(frame.shape) < 0.05 * blanks)
    return frame.assign(y=np.array(["low", "middle", "high"])[np.digitize(level, [0, 1])])


def numbers(rows=200, seed=0):
    generator = np.random.default_rng(seed)
    x, z = generator.normal(size=(2, rows))
    return pd.DataFrame({"x": x, "z": z, "y": 3 * x + z + generator.normal(size=rows)})
