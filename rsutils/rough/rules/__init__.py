"""Rules: one kind for `decision_rules`, `RuleClassifier` and `BiRClassifier`."""

from rsutils.rough.rules.applying import classify
from rsutils.rough.rules.frame import Rules, load_rules
from rsutils.rough.rules.induction import decision_rules
from rsutils.rough.rules.rule import Condition, Rule

__all__ = ["Condition", "Rule", "Rules", "classify", "decision_rules", "load_rules"]
