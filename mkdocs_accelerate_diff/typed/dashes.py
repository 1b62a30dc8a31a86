"""Which dashes in a diff's first column may be code. Options and list items start with one, and `++x;` with a plus."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, product, takewhile

from rapidfuzz.fuzz import ratio

from ..model import Kind, Line, is_elision
from ..syntax.guess import SENTENCE, UNDERLINE
from ..syntax.masking import depth_of
from ..syntax.openers import PROSE
from .scoring.signs import UNLIKELY, UNUSUAL, WRONG

_OPENS_AN_ITEM = re.compile(
    r"  (?:(?i:name|id|uses|run|repo|hosts|block|role|(?:import|include)\w*):|[\"'{\[]|(?:[^:#]|:\S)*$)"
)
_STEPS_BY_ONE = re.compile(r"(?:\+\+|--)[A-Za-z_$][\w.$\[\]]*;")
_SIGNED_CODE = re.compile(r" {1,2}([-+] (?=\S)|-(?=-?[A-Za-z]))")
_RULE = re.compile(r" -{3,}\s*")
_BORDER = re.compile(r" (?:(?:[-=]{3,}\+)+|\+\+)\s*")
_BULLET = re.compile(rf"  (?![#\s])(?:``|[^\"'#]*?{SENTENCE.pattern})")
_COMMENT = re.compile(r" - (?!-)")
_DASHED_COMMENTS = ("lua", "luau", "haskell", "elm", "ada", "vhdl")
# `a` and `I` start sentences, and any letter may be a variable's name.
_SHORT_OPTION = re.compile(r" (?:[b-zB-HJ-Z] +(?!(?:in|is|if|and|or|not|for)\b)[\w./\"'~$\\]|e\.(?:$|[/\[]))")
_OPTION_LANGUAGES = ("text", "bash", "console", "docker", "make", "ini", "powershell", "batch", "fish")
_DASHED_WORDS = {
    "make": re.compile(r"include "),
    "erlang": re.compile(r"(?:module|export|import|include\w*|define|record|behaviou?r|compile)\(|(?:spec|type) "),
    "css": re.compile(r"(?:webkit|moz|ms|o)-"),
    "text": re.compile(r"[rc]\S+\.(?:txt|in)$"),
}
_MAX_OPEN_QUESTIONS = 4
_ALIKE, _NEARLY_EQUAL = 60, 75


def dash_sets(
    marked: Sequence[Line], language: str, is_in_base: Callable[[str], bool] | None
) -> dict[frozenset[int], float]:
    """The candidate sets of lines whose leading sign is code rather than a marker, each with its rarity."""
    signed = {at: line for at, line in enumerate(marked) if line.kind is not Kind.SAME}
    options = frozenset(at for at, line in signed.items() if is_option(line))
    changed = [line for at, line in signed.items() if at not in options]
    # With no space after any marker, `--all` may as well be `-all` removed.
    is_spaced = all(line.text[1:2] in " \t" for line in changed) or any(marked[at].text == " --" for at in options)
    sets = {
        frozenset[int](): 2 * UNLIKELY * bool(options) * is_spaced,
        options: UNUSUAL * (bool(options) and not is_spaced),
    }
    for like in _like_a_changed_line(marked, language):
        sets.setdefault(options | like, UNUSUAL)
    if steps := frozenset(at for at, line in signed.items() if _STEPS_BY_ONE.match(line.kind + line.text[1:])):
        sets = {own | steps: rarity for own, rarity in sets.items()} | {own: WRONG for own in sets if not steps <= own}
    if rules := underlines(marked):
        sets = {own | rules: rarity for own, rarity in sets.items()} | dict.fromkeys(sets, 2 * WRONG)
        options |= rules
    has_a_flush_line = any(line.kind is Kind.SAME and _shows_the_margin(line) for line in marked)
    if has_a_flush_line and (lone := _lone_rules(marked) - options):
        sets.setdefault(options | lone, 2 * UNUSUAL)
    if language == "yaml" and (bare := _bare_dashes(marked)):
        sets.setdefault(options | bare, 2 * UNUSUAL)
    if language == "python" and has_a_flush_line:
        sets |= {options | own: rarity for own, rarity in _bullets(marked).items()}
    elif language in ("yaml", *PROSE):
        is_flush = bool(options) or any(map(_shows_the_margin, marked))
        sets |= {options | own: rarity for own, rarity in _list_items(marked, language, is_flush).items()}
    if is_in_base:
        dashed = {at: as_code(line).text for at, line in signed.items()}
        sets[frozenset(at for at, text in dashed.items() if is_in_base(text) and not is_in_base(text[1:]))] = 0
    return {own: rarity for own, rarity in sets.items() if not own or len(own) < len(signed)}


def _like_a_changed_line(marked: Sequence[Line], language: str) -> Iterator[frozenset[int]]:
    """Sets of lines whose sign may be code, since a changed line's code starts so too (`+ 'more'`, `-Xmx2g`).

    The last set also has the lines that continue a command or start with one of the language's dashed words.
    """
    starts = {found[1] for x in marked if x.kind is not Kind.SAME and (found := _SIGNED_CODE.match(x.text))}
    lists_have_rules = language in ("yaml", *PROSE)
    for kind, start in ((Kind.ADDED, "+ "), (Kind.REMOVED, "- ")):
        if start in starts and not lists_have_rules:
            yield frozenset(at for at, x in enumerate(marked) if x.kind is kind and re.match(r"  [^\s+-]", x.text))
    known = _DASHED_WORDS.get(language)

    def may_be_an_option(at: int) -> bool:
        goes_on = language in _OPTION_LANGUAGES and at and marked[at - 1].text.endswith((" \\", " `"))
        return bool("-" in starts or goes_on or (known and known.match(marked[at].text, 1)))

    words = (at for at, line in enumerate(marked) if line.kind is Kind.REMOVED and line.text[1:2].isalpha())
    yield frozenset(at for at in words if may_be_an_option(at) and not _is_rewritten(marked, at))


def _is_rewritten(marked: Sequence[Line], at: int) -> bool:
    """Whether an added line of the same change resembles it, and has no dash."""
    below = takewhile(lambda line: line.kind is not Kind.SAME, marked[at + 1 : at + 30])
    added = (line.text for line in below if line.kind is Kind.ADDED and not _SIGNED_CODE.match(line.text))
    return any(ratio(text, marked[at].text) > _ALIKE for text in added)


def underlines(marked: Sequence[Line]) -> frozenset[int]:
    """The indexes of heading underlines, table borders and `+++` lines, whose first sign is text and no marker.

    An underline counts only below a heading that stays or is new. A removed one goes with its heading, or is replaced.
    """
    borders = {at for at, line in enumerate(marked) if line.kind is Kind.ADDED and _BORDER.fullmatch(line.text)}
    rules = (at for at, line in enumerate(marked) if line.kind is Kind.REMOVED and _RULE.fullmatch(line.text))
    return frozenset(borders.union(at for at in rules if _stays_under_a_heading(marked, at)))


def _stays_under_a_heading(marked: Sequence[Line], at: int) -> bool:
    if any(line.kind is Kind.ADDED and UNDERLINE.match(line.text) for line in marked[at + 1 : at + 2]):
        return False
    heading = marked[at - 1].text.strip() if at and marked[at - 1].kind is not Kind.REMOVED else ""
    # Four dashes are more often a removed `---`, of YAML or front matter.
    return 0 < len(heading) <= 4 if marked[at].text.strip() == "---" else bool(heading) or not at


def _is_removed_alone(marked: Sequence[Line], at: int) -> bool:
    around = marked[max(at - 1, 0) : at + 2]
    return marked[at].kind is Kind.REMOVED and sum(line.kind is Kind.REMOVED for line in around) == 1


def _lone_rules(marked: Sequence[Line]) -> frozenset[int]:
    """Rows of dashes with no other removed line beside them, as above a heading or at the end of a comment."""
    return frozenset(
        at
        for at, line in enumerate(marked)
        if line.text.startswith(" -----")
        and _is_removed_alone(marked, at)
        and not any(x.kind is Kind.ADDED for x in marked[at + 1 : at + 2])
    )


def _bare_dashes(marked: Sequence[Line]) -> frozenset[int]:
    """The lines with only a `-`, and no removed line beside them, that may open a YAML item whose keys follow."""
    return frozenset(
        at
        for at, line in enumerate(marked)
        if not line.text.strip()
        and _is_removed_alone(marked, at)
        and all(re.match(r" {2,3}[^\s-]", x.text) for x in marked[at + 1 : at + 2])
    )


def _bullets(marked: Sequence[Line]) -> dict[frozenset[int], float]:
    """Sets of lines that may be list items in a Python string, with their rarity. Code holds no sentences."""
    dashed = [at for at, line in enumerate(marked) if line.kind is Kind.REMOVED and re.match(r"  \S", line.text)]
    items = frozenset(at for at in dashed if _BULLET.match(marked[at].text) and not _is_replaced(marked, at))
    lone = (frozenset([at]) for at in sorted(items)[-_MAX_OPEN_QUESTIONS:])
    return dict.fromkeys(lone, 2 * UNUSUAL) | ({items: UNUSUAL} if items else {})


def _shows_the_margin(line: Line) -> bool:
    """Whether the line suggests that code starts in column 1: it is unchanged and flush, or like `+- item`."""
    if line.kind is Kind.SAME:
        return bool(line.text[:1].strip()) and not is_elision(line.text)
    return line.text.startswith(" - ")


def with_own_dashes(marked: Sequence[Line], language: str) -> Sequence[Line]:
    """Turns lines whose dash is surely code, such as SQL's `-- comment` or `-r base.txt`, into unchanged ones.

    Nothing is turned if the unchanged lines are indented as for a gutter.
    """
    has_dashed_comments = "sql" in language or language in _DASHED_COMMENTS
    # A file of an unknown kind is taken for Python, in which no name follows another.
    if not has_dashed_comments and language not in ("python", *_OPTION_LANGUAGES):
        return marked
    depths = [depth_of(line.text) for line in marked if line.kind is Kind.SAME and line.text.strip()]
    if not has_dashed_comments:
        own, is_in_a_gutter = _SHORT_OPTION, bool(depths) and all(depths)
    else:
        own, is_in_a_gutter = _COMMENT, all(depths) and any(depth % 2 for depth in depths)
    return [as_code(x) if not is_in_a_gutter and x.kind is Kind.REMOVED and own.match(x.text) else x for x in marked]


def is_option(line: Line) -> bool:
    """Whether a line that looks removed reads as a long option, such as `--all`. `--v` is a removed `-v`."""
    return line.kind is Kind.REMOVED and bool(re.match(r" -(?:[A-Za-z]\S|-$)", line.text))


def as_code(line: Line) -> Line:
    """The line as an unchanged one, with its marker put back as the first character of its text."""
    return line._replace(kind=Kind.SAME, text=line.kind + line.text[1:])


def _list_items(marked: Sequence[Line], language: str, is_flush: bool) -> dict[frozenset[int], float]:
    """Sets of lines whose `- ` may open a YAML or prose list item, each with its rarity."""
    has_nested_lists = any(line.kind is not Kind.SAME and line.text.startswith((" - - ", "  - - ")) for line in marked)
    item = re.compile(r"  (?!- - |---$)\S" if has_nested_lists else r"  (?!- |---$)\S")
    dashed = [at for at, line in enumerate(marked) if line.kind is Kind.REMOVED and item.match(line.text)]
    items = [at for at in dashed if not _is_replaced(marked, at)]
    # A line may resemble the added one below it by chance.
    openings = frozenset(at for at in dashed if _OPENS_AN_ITEM.match(marked[at].text))
    doubtful = {openings: UNLIKELY + UNUSUAL} if openings else {}
    return doubtful | (_item_subsets(items, marked, language, is_flush) if items else {})


def _item_subsets(
    items: list[int], marked: Sequence[Line], language: str, is_flush: bool
) -> dict[frozenset[int], float]:
    """The subsets of `items` that are worth trying as list items, each with its rarity."""
    if language != "yaml":
        followed = {at for at in items if any(line.kind is Kind.ADDED for line in marked[at + 1 : at + 2])}
        rarity = UNUSUAL if is_flush or not _opens_in_two_columns(marked) else 2 * UNLIKELY
        return {own: rarity for own in (frozenset(items), frozenset(items) - followed) if own}
    firsts = {at for at in items if not at or marked[at - 1].text.strip()[:1] in "#"}
    # Removed lines stand above the added ones, and are seldom all that a new key or item is followed by.
    late = set(_below_an_opening(marked, set(items)))
    likely = late | {at for at in items if _is_likely_an_item(marked, at)}
    if len(items) <= _MAX_OPEN_QUESTIONS:
        choices = [set(compress(items, picks)) for picks in product((True, False), repeat=len(items))]
    else:
        choices = [likely, set(items), firsts]
    heads_a_paragraph = bool(likely & firsts)
    least = UNUSUAL / 2 if is_flush or heads_a_paragraph or late else 2 * UNUSUAL
    sets = {frozenset(own): least + UNUSUAL * min(len(own ^ likely), 3) for own in choices if own}
    # Each may as well open an item as be a key that goes, so the author is asked.
    if heads := frozenset(at for at in items if _may_head_an_item(marked, at)):
        for own in (heads, *(frozenset([at]) for at in sorted(heads)[:_MAX_OPEN_QUESTIONS])):
            sets[own] = min(sets.get(own, WRONG), 2 * UNUSUAL)
    return sets | {frozenset(): UNLIKELY if late else UNUSUAL} if heads_a_paragraph or late else sets


def _opens_in_two_columns(marked: Sequence[Line]) -> bool:
    """Whether the first line is unchanged, and stands as with `gutter=2`."""
    first = next((line for line in marked if line.text.strip()), None)
    return bool(first and first.kind is Kind.SAME and depth_of(first.text) == 2)


def _may_head_an_item(marked: Sequence[Line], at: int) -> bool:
    """Whether it stands among no other removed lines, and above an unchanged key in its column or at the end."""
    below = marked[at + 1 : at + 2]
    is_first = not at or marked[at - 1].kind is not Kind.REMOVED or marked[at - 1].text.startswith("   ")
    return is_first and all(line.kind is Kind.SAME and re.match(r"  \S", line.text) for line in below)


def _below_an_opening(marked: Sequence[Line], items: set[int]) -> Iterator[int]:
    """The runs of `items` under a line that adds a bare key, or an item, in the first column."""
    is_below = False
    for at, line in enumerate(marked):
        if at not in items:
            is_below = line.kind is Kind.ADDED and bool(re.match(r" (?:- |\S.*:$)", line.text))
        elif is_below:
            yield at


def _is_replaced(marked: Sequence[Line], at: int) -> bool:
    """Whether one of the next added lines has this line's key, or much of its text."""
    below = takewhile(lambda line: line.kind is not Kind.SAME, marked[at + 1 : at + 30])
    text = marked[at].text
    key, alike = text.partition(":")[0].strip(), _NEARLY_EQUAL if _OPENS_AN_ITEM.match(text) else _ALIKE
    # An item's name often repeats the value below it.
    text = text.partition(":")[0] if key == "name" else text
    return any(
        line.text.partition(":")[0].endswith((f" {key}", f".{key}")) or ratio(line.text, text) > alike
        for line in below
        if line.kind is Kind.ADDED and re.match(r"  (?!- )\S", line.text)
    )


def _is_likely_an_item(marked: Sequence[Line], at: int) -> bool:
    """Whether the line starts as YAML items do, or is a bare key above an unchanged line.

    A key is seldom removed while what it holds stays.
    """
    holds_what_stays = marked[at].text.endswith(":") and any(x.kind is Kind.SAME for x in marked[at + 1 : at + 2])
    return holds_what_stays or bool(_OPENS_AN_ITEM.match(marked[at].text))
