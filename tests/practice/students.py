"""Tables to practise on, and a student who gets everything right."""

import numpy as np
import pandas as pd

from engine import fit, samples
from engine.conventions import resolve
from engine.explaining import words
from engine.practice import choices
from engine.practice.attempt import Attempt, practice_settings
from engine.practice.lines import Line


def attempt_on(key, algorithm="id3", convention="standard", **changes):
    table = samples.sample(key).sheet().table
    settings = practice_settings(resolve(algorithm, convention, **changes))
    return Attempt(fit(table.frame.drop(columns=table.ignored), table.target, settings))


def attempt_of(columns, preset="id3", **changes):
    return Attempt(fit(pd.DataFrame(columns), "y", preset, **changes))


def line_of(attempt, kind, name=None, branch=0):
    return Line(kind, name and attempt.test(name), branch)


def enter(attempt, kind, name, text, branch=0):
    line = line_of(attempt, kind, name, branch)
    attempt.enter(line, text if isinstance(text, str) else f"{text:.3f}")
    return attempt.verdict(line)


def messy_table(seed, regression=False):
    """Small and full of ties, with numbers, categories and blanks."""
    random, rows = np.random.default_rng(seed), 14
    frame = pd.DataFrame(
        {
            "a": random.choice(list("pqrs"), rows),
            "b": random.choice(list("uvw"), rows),
            "x": random.integers(0, 5, rows) / 2,
        }
    )
    frame = frame.mask(random.random(frame.shape) < 0.1 * (seed % 2))
    scale = 10.0 ** (seed % 5 * 3 - 6)
    frame["y"] = random.integers(1, 4, rows) * scale if regression else random.choice(list("ABC"), rows)
    return frame


def work_through(attempt, pick=lambda options: options[-1]):
    """Type each number as the app would print it, and take the tied choice that `pick` names."""
    while waiting := attempt.waiting():
        attempt.go_to(waiting[0])
        problem = attempt.problem
        attempt.act(choices.SPLIT if problem.node.test else choices.right_actions(problem)[0])
        lines = [Line("impurity")] if problem.node.test else [Line("mean")] * problem.tree.schema.regression
        for name in problem.asked if problem.node.test else ():
            if problem.asks_cut(name):
                attempt.enter_cut(name, pick(list(filter(problem.is_best_cut, problem.rivals(name)))))
            lines += problem.working(attempt.test(name))
        for line in lines:
            attempt.enter(line, words.score(problem.value(line)))
        if problem.node.test:
            name = pick(choices.winners(problem, {name: attempt.test(name) for name in problem.tests}))
            test = attempt.test(name)
            attempt.choose(name)
            assert attempt.problem.node.test == test
        assert attempt.is_finished and attempt.conclusion()
    return attempt
