"""Finding where RLE starts among comments and prose, which may well hold b, o, digits and `!`."""

import re

from lifelab.errors import FormatError
from lifelab.formats.text import line_at, numbered_lines
from lifelab.regex import regex

_HEADER = regex(r"[xX]\s*+=\s*+(-?[0-9]++)\s*+[,;]?\s*+[yY]\s*+=\s*+(-?[0-9]++)")
_OTHER_FIELDS = regex(r"(?:[,;\s]*+(?!rule)[a-z]++\s*+=\s*+[^\s,;]*+){0,9}[,;\s]*", re.I)
_RULE_FIELD = regex(r"rules?\s*[=:]\s*", re.I)
_NEXT_FIELD = regex(r"[,;]\s*+[a-z]++\s*+=", re.I)

_RUN_CHARACTERS = "0-9bo.A-Xp-y$"
_ONLY_RUNS = regex(rf"[{_RUN_CHARACTERS}\s]*+(?:!|$)")
_WORD_OF_RUNS = regex(rf"(?<=\s)[{_RUN_CHARACTERS}]*+(?<![0-9])(?:!|(?<=\S)(?=\s|$))")

# Without a header the rule is mostly Life, and so fewer letters count as signs of data.
_LINE_OF_LIFE = regex(r"(?=[^bo]*+[bo])[0-9bo$\s]*+(?:!|$)")
_COULD_BE_LIFE = regex(r"(?!\s*+[0-9]*+\s*+$)[0-9box.A$\s]*+")
_WORDS_OF_LIFE_BACKWARDS = regex(r"(?:\s++[bo$][0-9bo$]*+(?!\S))*")
_SIGN_OF_RUNS = regex(r"[bo.*A-X][0-9]*+\$+[0-9]*+[bo.*A-Xp-y!]|[bo][0-9]++[bo]|[0-9][oA]!")
_IN_A_RUN = regex(r"[0-9box.*A-X$]|[p-y](?=[A-X])")


def find_header(text: str) -> re.Match[str] | None:
    """The first `x = .., y = ..` that is a header, and not part of a comment or a sentence."""
    if "=" not in text:
        return None
    is_one_line, has_rows = "\n" not in text.strip(), "$" in text
    start, doubtful = 0, None
    while header := _HEADER.search(text, start):
        before = text[text.rfind("\n", 0, header.start()) + 1 : header.start()].strip()
        start = _end_of_line(text, header.end())
        rest = _OTHER_FIELDS.sub("", text[header.end() : start], count=1)
        if before.startswith(("#", "!")):
            # A web form can put comments, header and data all on one line.
            if is_one_line and before[0] == "#" and "!" in rest:
                return header
        elif _RULE_FIELD.match(rest) or (not before and _ONLY_RUNS.match(rest)):
            return header
        elif not doubtful and (not before or (has_rows and _ONLY_RUNS.match(rest))):
            doubtful = header
    return doubtful


def rule_and_data(text: str, header: re.Match[str]) -> tuple[str, int]:
    """A header's rule, and the offset of the data, which may start on the same line."""
    start = (_OTHER_FIELDS.match(text, header.end()) or header).end()
    field = _RULE_FIELD.match(text, start)
    if not field:
        return "", start
    end = _end_of_line(text, field.end())
    rule = text[field.end() : end]
    if ("$" in rule or "!" in rule) and (data := _WORD_OF_RUNS.search(rule)):
        rule, end = rule[: data.start()], field.end() + data.start()
    if not (rule := _without_later_fields(rule)):
        raise FormatError("the header has no rule after 'rule ='", line_at(text, start))
    return rule, end


def stray_rule(line: str) -> str:
    """The rule on a line that is not a proper header. Ignoring it would run the wrong one."""
    field = _RULE_FIELD.search(line)
    if field and (field.start() == 0 or "=" in field[0]):
        return _without_later_fields(line[field.end() :])
    return ""


def _without_later_fields(rule: str) -> str:
    return _NEXT_FIELD.split(rule, 1)[0].strip().rstrip(",;").strip("\"'")


def _end_of_line(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def find_bare_data(text: str) -> int | None:
    """The offset at which runs start, in a text that has no header."""
    if not any(mark in text for mark in "bo$!"):
        return None
    offset = 0
    start = None  # of the lines just above, if a long first row could have been wrapped over them
    only_runs = True  # so far, comments aside
    for _, line in numbered_lines(text):
        if line.lstrip().startswith("#") or not line.strip():
            start = None
        elif (column := _column_of_runs(line)) is not None:
            return offset + column if start is None or column else start
        elif only_runs and re.fullmatch(r"o*+b[bo]*+|[bo]*+!", text[offset:].strip()):
            return offset  # among other lines, this would be a word or a picture
        elif _COULD_BE_LIFE.fullmatch(line):
            start, only_runs = offset if start is None else start, False
        else:
            start, only_runs = None, False
        offset += len(line) + 1
    return None


def _column_of_runs(line: str) -> int | None:
    """Where runs start on a line, if it holds some that could be neither prose nor a picture."""
    if line.lstrip().startswith("!"):
        return None
    if _LINE_OF_LIFE.match(line) and re.match(r"[^!]*[0-9$]", line):
        return 0
    sign = _SIGN_OF_RUNS.search(line)
    if not sign:
        return None
    column = sign.end() - len(line[: sign.end()].rsplit(None, 1)[-1])
    word = line[column:].split(None, 1)[0].partition("!")[0]
    if 4 * len(_IN_A_RUN.sub("", word)) > len(word):
        return None
    if not line[:column].strip() or _COULD_BE_LIFE.fullmatch(line[:column]):
        return 0
    earlier = _WORDS_OF_LIFE_BACKWARDS.match(line[:column][::-1])
    return column - (earlier.end() if earlier else 0)
