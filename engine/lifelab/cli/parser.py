"""The commands and their options."""

import argparse
from contextlib import suppress
from typing import Any, NoReturn

from lifelab import formats, limits, site
from lifelab.cli import info, run
from lifelab.errors import LifeError
from lifelab.numerals import parse_generation


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise LifeError("{message} (see '{command} --help')", message=message, command=self.prog)


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="lifelab", description="Conway's Game of Life.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    serve = commands.add_parser("serve", help="serve the page on this computer")
    serve.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes a free one")
    serve.add_argument(
        "--no-browser", dest="open_browser", action="store_false", help="only print the address"
    )
    serve.set_defaults(command=site.serve)

    build = commands.add_parser("site", help="write the static site, for any host")
    build.add_argument("directory", metavar="DIR")
    build.set_defaults(command=site.build)

    advance = commands.add_parser("run", help="advance a pattern, or convert it with -g 0")
    _add_input(advance)
    advance.add_argument(
        "-g",
        "--generations",
        type=_generations,
        default=1,
        metavar="N",
        help="how many generations on, such as 1000, 1e6 or 2^30; default 1",
    )
    advance.add_argument(
        "-r",
        "--rule",
        help="run this rule or .rule file instead; with no grid suffix, the board stays",
    )
    advance.add_argument(
        "--to",
        type=str.lower,
        choices=list(formats.WRITERS),
        help="the format to write; default: the one that OUT's extension names, else FILE's",
    )
    advance.add_argument("-o", "--output", metavar="OUT", help="default: standard output")
    advance.set_defaults(command=run.run)

    describe = commands.add_parser("info", help="say what a pattern is")
    _add_input(describe)
    describe.add_argument("--json", dest="as_json", action="store_true", help="print one object")
    describe.set_defaults(command=info.info)
    _add_check(commands.add_parser("check", help="check learners' next-state functions"))
    _add_search(commands.add_parser("search", help="count the objects that random soups leave"))
    return parser


def _add_input(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "file", metavar="FILE", help="a pattern in any format, or - for standard input"
    )
    command.add_argument(
        "--markings", action="store_true", help="keep the markings of History and Super"
    )
    command.add_argument(
        "--rules",
        action="append",
        default=[],
        metavar="DIR",
        help="look here for NAME.rule, if it is not beside FILE; may be repeated",
    )


def _add_search(search: argparse.ArgumentParser) -> None:
    search.epilog = "Ctrl-C stops the search, and prints what it has found."
    search.add_argument(
        "-n",
        "--soups",
        dest="count",
        type=_count,
        default=1000,
        metavar="N",
        help="how many, such as 1000 or 1e6; default 1000",
    )
    search.add_argument(
        "--seed", default="k_open", metavar="S", help="the soups are S0, S1...; default k_open"
    )
    search.add_argument("--start", type=_count, default=0, metavar="N", help="skip so many soups")
    search.add_argument("-r", "--rule", default="B3/S23", help="or a .rule file; default B3/S23")
    search.add_argument(
        "--symmetry",
        default="C1",
        metavar="NAME",
        help="C1 (the default), C2_4, C4_1, D2_+1, D4_+4 or D8_1",
    )
    search.add_argument("--workers", type=int, metavar="N", help="default: one for each core")
    search.add_argument("--json", dest="as_json", action="store_true", help="print one object")
    search.set_defaults(command=_search)


def _search(**options: Any) -> int:
    from lifelab.cli.search import search

    return search(**options)


def _count(text: str) -> int:
    with suppress(LifeError):
        if (count := parse_generation(text, current=0)) >= 0:
            return count
    raise argparse.ArgumentTypeError(f"{text!r} is not a whole number, 0 or more")


def _add_check(check: argparse.ArgumentParser) -> None:
    check.epilog = "This is no sandbox: the files run with all your rights."
    check.add_argument(
        "names", nargs="*", metavar="FILE", help="a Python file, or a folder of them"
    )
    check.add_argument("--wrap", action="store_true", help="the exercise is on a torus")
    check.add_argument("-r", "--rule", default="B3/S23", help="the exercise's rule; default B3/S23")
    check.add_argument("--function", metavar="NAME", help="check this one, where a file has it")
    check.add_argument(
        "--run",
        metavar="COMMAND",
        help="check a program in any language through standard input; {} stands for each FILE",
    )
    check.add_argument(
        "--timeout",
        type=_seconds,
        default=limits.SUBMISSION_SECONDS,
        metavar="S",
        help="for each file; default %(default)s",
    )
    output = check.add_mutually_exclusive_group()
    for name in "json", "csv":
        output.add_argument(
            f"--{name}",
            dest="output",
            action="store_const",
            const=name,
            help=f"print {name.upper()}",
        )
    check.set_defaults(command=_check, output="table")


def _check(**options: Any) -> int:
    from lifelab.cli.check import check  # the other commands start sooner without the checker

    return check(**options)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if float(text) > 0:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text!r} is not a number of seconds above 0")


def _generations(text: str) -> int:
    """A number as the page's generation field takes it."""
    try:
        count = parse_generation(text, current=0)
    except LifeError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if count < 0:
        raise argparse.ArgumentTypeError("a pattern cannot be run backwards")
    return count
