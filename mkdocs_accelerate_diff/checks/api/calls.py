"""Whether a call surely disagrees with what it calls."""

import ast
import re
from collections.abc import Hashable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from ...suggest import hint
from ..slips import slip_for
from .attributes import has_subclass, is_exact
from .definitions import Function, definition_at, end_of, last_name, lineage_of, start_of
from .dynamic import is_plain, makes_something_else, methods_of
from .library import Diagnostic, Library, Place, Position, Signatures
from .packages import Package
from .reading import Fault, Reading, learn_types

_ELIDING_COMMENT = re.compile(r"#.*(\.\.\.|…)")
_PARAMETER_END = re.compile(r"[:=]")
_REFUSALS = ("unknown-argument", "positional-only-parameter-as-kwarg")
# Behind `**kwargs`, a shorter word is too often the caller's own.
_SHORTEST_PASSED_ON = 5
_RULES = (*_REFUSALS, "missing-argument", "parameter-already-assigned", "too-many-positional-arguments")


class _Callee(NamedTuple):
    package: Package
    places: tuple[Place, ...]
    owner: Place | None = None
    """The class of the object that is called."""


class _Call(NamedTuple):
    reading: Reading
    node: ast.Call
    callee: _Callee
    said: list[Diagnostic]

    @property
    def inside(self) -> Place:
        return Place(self.reading.path, start_of(self.node.keywords[0]) if self.node.keywords else end_of(self.node))

    @property
    def key(self) -> Hashable:
        """Equal for calls that share what ty says of their parameters. A doubted call shares with none."""
        return self.inside if self.said else (self.callee, last_name(self.node))


def calls_to_judge(reading: Reading) -> list[_Call]:
    """The calls into a package that ty doubts, or that have keywords."""
    calls = [node for node in reading.script.nodes if isinstance(node, ast.Call)]
    said = _by_call(calls, reading.said(*_RULES, "no-matching-overload"))
    calls = [call for call in calls if call in said or (call.keywords and reading.script.is_traced(call.func))]
    callees = (
        (call, _callee(reading, call, call in said)) for call in calls if reading.definitions.get(call.func) != ()
    )
    return [_Call(reading, call, callee, said.get(call, [])) for call, callee in callees if callee]


def signatures_of(library: Library, calls: Sequence[_Call]) -> list[Signatures]:
    known = library.once(_known_signatures)
    new = {call.key: call.inside for call in calls if call.key not in known}
    known.update(zip(new, library.parameters(new.values()), strict=True))
    return [known[call.key] for call in calls]


def _known_signatures(library: Library) -> dict[Hashable, Signatures]:
    return {}


def call_faults(reading: Reading) -> Iterator[Fault]:
    calls = calls_to_judge(reading)
    for call, signatures in zip(calls, signatures_of(reading.library, calls), strict=True):
        faults = _judged(call, signatures)
        # A generic wrapper's parameters differ from use to use, so shared ones are no ground for a report.
        yield from _judged(call, reading.library.parameters([call.inside])[0]) if faults and not call.said else faults


def _judged(judged: _Call, signatures: Signatures) -> list[Fault]:
    reading, call, callee, said = judged
    names = [_PARAMETER_END.split(label, 1)[0].strip() for labels in signatures for label in labels]
    has_stranger = any(keyword.arg and keyword.arg not in names for keyword in call.keywords)
    if not (said or has_stranger):
        return []
    faults = list(_faults(reading, call, callee, list(dict.fromkeys(names)), said))
    # A misspelt keyword is one fault, though it also leaves its argument missing.
    # A name that the code never imports may be its own, and other keywords say that it is.
    is_namesake = has_stranger and isinstance(call.func, ast.Name) and call.func.id in reading.script.implied
    return faults if faults or is_namesake else list(_missing_arguments(reading, call, callee, signatures, said))


def _by_call(calls: Sequence[ast.Call], diagnostics: Sequence[Diagnostic]) -> dict[ast.Call, list[Diagnostic]]:
    """ty points at a whole call for what it lacks, and else at an argument."""
    whole = {(start_of(call), end_of(call)): call for call in calls}
    arguments: dict[Position, ast.Call] = {}
    for call in calls:
        arguments |= {start_of(argument): call for argument in call.args}
        arguments |= {start_of(keyword): call for keyword in call.keywords}
    found: dict[ast.Call, list[Diagnostic]] = {}
    for diagnostic in diagnostics:
        rule, start, (line, column), _ = diagnostic
        is_whole = rule in ("missing-argument", "no-matching-overload")
        if owner := whole.get((start, (line, column - 1))) if is_whole else arguments.get(start):
            found.setdefault(owner, []).append(diagnostic)
    return found


def _callee(reading: Reading, call: ast.Call, is_doubted: bool) -> _Callee | None:
    """None unless it belongs to a package, or to an object of one."""
    called = call.func
    places = reading.definitions.get(called, ())
    # A package may export what another defines.
    exporter = reading.packages.get(reading.mentions[called].dotted.partition(".")[0]) if places else None
    if isinstance(called, ast.Attribute) and is_doubted:
        [types] = reading.owners([called])
        known = [place for place in types if not place.is_unknown and place.path.name != "types.pyi"]
        if len(known) > 1 or not reading.is_certain(called.value, types) or called.attr in reading.script.assigned:
            return None
        package = next(filter(None, map(reading.package_of, (*places, *(p for p in known if p.position)))), exporter)
        return _Callee(package, places) if package and places else None
    if not places and isinstance(called, ast.Name):
        learn_types(reading.library, [(reading, called)])
        places = reading.types[called]
        # With no complaint from ty, only the keywords' spelling is judged, for which any of the types serves.
        places = places if is_doubted else tuple(place for place in places if not place.is_unknown)
        package = reading.package_of(places[0]) if len(places) == 1 or (places and not is_doubted) else None
        return _Callee(package, places, places[0]) if package else None
    package = next(filter(None, map(reading.package_of, places)), exporter)
    return _Callee(package, places) if package else None


def _faults(
    reading: Reading, call: ast.Call, callee: _Callee, parameters: list[str], said: list[Diagnostic]
) -> Iterator[Fault]:
    name = last_name(call)
    is_plain_call = (
        bool(said) and reading.library.once(_is_as_written, callee) and not _is_overridden(reading, call, callee)
    )
    # Parsing a large module is slow, and one that holds every keyword has none to correct.
    paths = tuple(dict.fromkeys(place.path for place in callee.places))
    if not said and all(reading.library.once(_is_annotated, k.arg, paths) for k in call.keywords if k.arg):
        return
    parameters = parameters or reading.library.once(_written_parameters, callee)
    keywords = [parameter for parameter in parameters if parameter.isidentifier()]
    refused = {diagnostic.start for diagnostic in said if diagnostic.rule in _REFUSALS}
    takes_any = any(parameter.startswith("**") for parameter in parameters)
    for keyword in (keyword for keyword in call.keywords if keyword.arg):
        word = str(keyword.arg)
        is_refused = start_of(keyword) in refused or (word not in keywords and not takes_any and bool(said))
        meant = None if word in keywords else slip_for(word, keywords)
        if takes_any and word not in keywords and len(word) >= _SHORTEST_PASSED_ON:
            meant = meant or reading.library.once(_option_meant, word, paths)
        is_refused = is_refused and not _is_only_missing_from_stub(reading.library, callee, name, word)
        if (is_refused and is_plain_call) or (meant and not callee.package.defines(word)):
            choices = [meant] if meant else [other for other in keywords if other != word]
            advice = hint(word, choices, "Remove it." if len(keywords) not in range(1, 9) else "")
            yield Fault(keyword.lineno, f"{name}() has no keyword '{word}'. {advice}")
    if not is_plain_call or _is_abridged(reading, call):
        return
    for rule, (line, _), _, message in said:
        quoted = re.findall(r"`(\w+)`", message.partition(" of ")[0])
        if rule == "parameter-already-assigned" and quoted:
            yield Fault(line, f"{name}() gets '{quoted[0]}' both by position and by keyword. Keep one.")
        elif rule == "too-many-positional-arguments" and (counts := re.search(r"expected (\d+), got (\d+)", message)):
            most = len(call.args) - int(counts[2]) + int(counts[1])
            yield Fault(line, f"{name}() takes {most} positional arguments, not {len(call.args)}. Remove the rest.")


def _is_only_missing_from_stub(library: Library, callee: _Callee, name: str, keyword: str) -> bool:
    source = callee.places[0].path.with_suffix(".py")
    if not (source.is_file() and source.with_suffix(".pyi").is_file()):
        return False
    namesakes = (node for node in ast.walk(library.tree_of(source)) if getattr(node, "name", "") == name)
    return any(isinstance(node, ast.arg) and node.arg == keyword for found in namesakes for node in ast.walk(found))


def _is_annotated(library: Library, word: str, paths: tuple[Path, ...]) -> bool:
    return any(f"{word}:" in library.text_of(path) for path in paths)


def _option_meant(library: Library, word: str, paths: tuple[Path, ...]) -> str | None:
    return slip_for(word, chain.from_iterable(library.once(_option_names, path) for path in paths))


def _option_names(library: Library, path: Path) -> list[str]:
    """What a module may take out of `**kwargs`: its keywords, parameters and one-word strings."""
    found = re.findall(r"""["'](\w++)["']|\b(\w++)(?:=|: \w)""", library.text_of(path))
    return list({quoted or named for quoted, named in found})


def _missing_arguments(
    reading: Reading, call: ast.Call, callee: _Callee, signatures: Signatures, said: list[Diagnostic]
) -> Iterator[Fault]:
    """A decorator that keeps a signature may take further keywords, but seldom supplies a required argument."""
    library, rules = reading.library, {diagnostic.rule for diagnostic in said}
    if not said or rules.intersection(_REFUSALS) or _is_abridged(reading, call):
        return
    required_by_new = library.once(_required_by_new, callee)
    is_plain_call = bool(required_by_new) or library.once(_is_as_written, callee, True)
    if not is_plain_call or _is_overridden(reading, call, callee):
        return
    messages = (diagnostic.message for diagnostic in said if diagnostic.rule == "missing-argument")
    missing = [word for message in messages for word in re.findall(r"`(\w+)`", message.partition(" of ")[0])]
    firsts = {"".join(labels[:1]).partition(":")[0] for labels in signatures}
    is_required = all(labels and "=" not in labels[0] for labels in signatures)
    if "no-matching-overload" in rules and is_required and len(firsts) == 1 and not call.args:
        given = {keyword.arg for keyword in call.keywords}
        missing += [word for word in firsts - given if word.isidentifier() and None not in given]
    missing = [word for word in dict.fromkeys(missing) if not library.once(_inherits_default, callee, word)]
    missing = [word for word in missing if word in required_by_new or not required_by_new]
    # Docs often call a method on its class, to say which one they mean.
    is_unbound = library.once(definition_at, callee.places[0]).around and {"self", "cls"}.intersection(missing)
    if missing and not is_unbound:
        yield Fault(end_of(call.func)[0], f"{last_name(call)}() needs {', '.join(map(repr, missing))}. Pass it.")


def _required_by_new(library: Library, callee: _Callee) -> list[str]:
    """Whatever a class's `__new__` gives, it is called with the arguments first."""
    classes = library.once(lineage_of, callee.places[0]) if not callee.owner else None
    if not classes or not all(is_plain(found.node) for found in classes.classes):
        return []
    signatures = [method.args for method in methods_of(classes, "__new__")[:1] if is_plain(method)]
    return [argument.arg for own in signatures for argument in own.args[1 : len(own.args) - len(own.defaults)]]


def _is_abridged(reading: Reading, call: ast.Call) -> bool:
    rows = reading.script.parsed.rows[call.lineno - 1 : call.end_lineno]
    is_elided = any(isinstance(argument, ast.Constant) and argument.value is ... for argument in call.args)
    is_unpacked = any(isinstance(argument, ast.Starred) for argument in call.args)
    return is_elided or is_unpacked or any(row.partial or _ELIDING_COMMENT.search(row.text) for row in rows)


def _is_as_written(library: Library, callee: _Callee, may_be_wrapped: bool = False) -> bool:
    """Whether there is one definition, and nothing that may change its signature."""
    nodes = [library.once(definition_at, place).node for place in callee.places]
    # Such as `upload = api.upload`, which ty gives beside the method itself.
    nodes = [x for x in nodes if not (isinstance(x, ast.Assign) and isinstance(x.value, ast.Attribute))] or nodes
    variants = [node for node in nodes if "overload" not in map(last_name, getattr(node, "decorator_list", []))]
    if len(variants) > 1:
        return False
    is_wrapped_function = may_be_wrapped and isinstance(nodes[0], Function)
    if not is_wrapped_function and not all(isinstance(x, Function | ast.ClassDef) and is_plain(x) for x in nodes):
        return False
    if isinstance(nodes[0], Function):
        # An object's own attribute hides a method.
        return f"self.{nodes[0].name} = " not in library.text_of(callee.places[0].path)
    lineage = library.once(lineage_of, callee.places[0])
    methods = methods_of(lineage, "__call__" if callee.owner else "__init__")
    is_known = bool(methods) or (lineage.is_complete and all(is_plain(found.node) for found in lineage.classes))
    return is_known and all(map(is_plain, methods[:1])) and not makes_something_else(lineage)


def _is_overridden(reading: Reading, call: ast.Call, callee: _Callee) -> bool:
    """Whether the object may be of a subclass that has another signature."""
    library, called = reading.library, call.func
    value = called if callee.owner or not isinstance(called, ast.Attribute) else called.value
    found = library.once(definition_at, callee.places[0])
    owner = found.node if callee.owner else next(reversed(found.around), None)
    if not isinstance(owner, ast.ClassDef) or is_exact(reading, value) or last_name(value) == "super":
        return False
    method = "__call__" if callee.owner else last_name(called)
    signatures = {re.sub(r"\s", "", text) for text in callee.package.headers.get(("def", method), ())}
    return len(signatures) > 1 and library.once(has_subclass, callee.package, owner.name)


def _written_parameters(library: Library, callee: _Callee) -> list[str]:
    """Those of a function that ty loses sight of behind a decorator."""
    node = library.once(definition_at, callee.places[0]).node
    named = [*node.args.args, *node.args.kwonlyargs] if isinstance(node, Function) else []
    return [*(argument.arg for argument in named), "**"]


def _inherits_default(library: Library, callee: _Callee, name: str) -> bool:
    """A dataclass field that is declared again keeps its base's default, though ty takes it as required."""
    lineage = library.once(lineage_of, callee.places[0])
    fields = (field for found in lineage.classes[1:] for field in ast.iter_child_nodes(found.node))
    has_default = (isinstance(f, ast.AnnAssign) and f.value and last_name(f.target) == name for f in fields)
    return not methods_of(lineage, "__init__") and any(has_default)
