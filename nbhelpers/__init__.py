"""What the lessons of Naive Bayes from Scratch import.

Each name is loaded when it is first used, so `import nbhelpers` itself costs next to nothing.
"""

import sys
from importlib import import_module
from typing import Any

_NAMES_IN = {
    "exercises": "check hint solution",
    "checker.display": "Verdict",
    "checker.course": "Course",
    "checker.kinds": "Function Value Quiz Mistake",
    "datasets": "load_weather load_votes load_spam load_penguins load_sms load_federalist",
    "on_purpose": "fails_with",
    "own_data": "read_table",
    "counting": "BaseBinaryNaiveBayes LoopNaiveBayes UfuncNaiveBayes BroadcastNaiveBayes",
    "naive_bayes": "NaiveBayes",
}
_HOME_OF = {name: module for module, names in _NAMES_IN.items() for name in names.split()}
__all__ = list(_HOME_OF)

if "IPython" in sys.modules and hasattr(_shell := sys.modules["IPython"].get_ipython(), "kernel"):
    import_module("nbhelpers.folding").fold_outputs(_shell)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'nbhelpers' has no attribute {name!r}")
    return getattr(import_module(f"nbhelpers.{_HOME_OF[name]}"), name)


def __dir__() -> list[str]:
    return __all__
