"""Conway's Game of Life, from a learner's matrix to a billion generations."""

from importlib import import_module

TYPE_CHECKING = False  # Type checkers take it as true. Importing `typing` would delay the command.

if TYPE_CHECKING:
    from lifelab.analysis.census import census
    from lifelab.analysis.identify import identify
    from lifelab.errors import FormatError, LifeError, LimitError, RuleError
    from lifelab.matrix import step
    from lifelab.pattern import Pattern, load, parse
    from lifelab.rule import Rule
    from lifelab.soups.haul import Haul
    from lifelab.soups.layouts import soup
    from lifelab.soups.searching import search
    from lifelab.teaching.checker import Mistake, Verdict, check
    from lifelab.teaching.explanation import Explanation, explain

__all__ = [
    "Explanation",
    "FormatError",
    "Haul",
    "LifeError",
    "LimitError",
    "Mistake",
    "Pattern",
    "Rule",
    "RuleError",
    "Verdict",
    "census",
    "check",
    "explain",
    "identify",
    "load",
    "parse",
    "search",
    "soup",
    "step",
]

# Each is imported when it is first asked for: the page's first frame needs few of them, and the
# command has to be ready for Ctrl-C before it imports any.
_LAZY = {
    **dict.fromkeys(("FormatError", "LifeError", "LimitError", "RuleError"), "errors"),
    **dict.fromkeys(("Pattern", "load", "parse"), "pattern"),
    "Rule": "rule",
    "step": "matrix",
    "census": "analysis.census",
    "identify": "analysis.identify",
    "Haul": "soups.haul",
    "search": "soups.searching",
    "soup": "soups.layouts",
    "check": "teaching.checker",
    "Mistake": "teaching.checker",
    "Verdict": "teaching.checker",
    "explain": "teaching.explanation",
    "Explanation": "teaching.explanation",
}


def __getattr__(name: str) -> object:
    if name in _LAZY:
        globals()[name] = getattr(import_module(f"lifelab.{_LAZY[name]}"), name)
    elif name.isidentifier() and not name.startswith("_"):
        try:
            import_module(f"lifelab.{name}")  # a submodule, such as `lifelab.formats`
        except ModuleNotFoundError as error:
            if error.name != f"lifelab.{name}":
                raise
    if name not in globals():
        raise AttributeError(f"module 'lifelab' has no attribute {name!r}")
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
