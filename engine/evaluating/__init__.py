"""How well a tree does on rows that it was not grown on, and what it owes that to."""

from engine.evaluating.evaluation import Evaluation, evaluate
from engine.evaluating.plan import Plan
from engine.evaluating.study import Study

__all__ = ["Evaluation", "Plan", "Study", "evaluate"]
