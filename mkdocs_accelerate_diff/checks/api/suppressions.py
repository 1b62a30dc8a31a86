"""Why a suspect may be no fault. Each reason has a test that fails without it."""

import ast
import re

from ..prose import is_repr
from ..slips import suggestion
from .advice import moved_to, variable_meant
from .callees import Callee, is_overload
from .classes import is_plain
from .definitions import last_name
from .modules import PackageModule
from .scripts import TyScript, root_of
from .suspects import Suspect

_GUARDS = re.compile(r"\b(?:Import|ModuleNotFound|Attribute|Type)Error\b")
_VERSION = re.compile(r"(?<![a-z])version|Version|VERSION")
_ELIDING_COMMENT = re.compile(r"#.*(\.\.\.|…)")


def guarded(suspect: Suspect) -> bool:
    """The author expects that the line may fail."""
    return is_guarded(suspect.script, suspect.spot.lineno)


def is_guarded(script: TyScript, lineno: int) -> bool:
    for node in script.parsed.nodes:
        if not isinstance(node, ast.stmt | ast.IfExp) or not node.lineno <= lineno <= (node.end_lineno or 0):
            continue
        match node:
            case ast.Try(handlers=handlers) | ast.TryStar(handlers=handlers):
                if any(handler.type and _GUARDS.search(ast.unparse(handler.type)) for handler in handlers):
                    return True
            case ast.If(test) | ast.IfExp(test) if _VERSION.search(ast.unparse(test)):
                return True
            case ast.With(items):
                if any(last_name(item.context_expr) in ("raises", "suppress", "assertRaises") for item in items):
                    return True
    return False


def abridged(suspect: Suspect) -> bool:
    """The call leaves arguments out, or unpacks them."""
    if not suspect.callee or suspect.kind not in ("missing", "surplus"):
        return False
    call = suspect.callee.call
    rows = suspect.script.parsed.rows[call.lineno - 1 : call.end_lineno]
    is_elided = any(isinstance(argument, ast.Constant) and argument.value is ... for argument in call.args)
    is_unpacked = any(isinstance(argument, ast.Starred) for argument in call.args)
    return is_elided or is_unpacked or any(row.partial or _ELIDING_COMMENT.search(row.text) for row in rows)


def set_by_the_docs(suspect: Suspect) -> bool:
    """The code itself puts the attribute on the object, or asks whether it is there."""
    subject = suspect.subject
    if suspect.callee and isinstance(subject, ast.Attribute):
        name, owner = subject.attr, subject.value
    elif subject and suspect.kind == "name":
        name, owner = suspect.word, subject
    else:
        return False
    for _, parsed in suspect.script.program.python:
        probes = (call for call in parsed.every(ast.Call) if last_name(call) in ("hasattr", "setattr"))
        if any(isinstance(word, ast.Constant) and word.value == name for call in probes for word in call.args[1:2]):
            return True
        stores = (use for use in parsed.every(ast.Attribute) if use.attr == name and isinstance(use.ctx, ast.Store))
        # An object that the docs take for granted, such as `args`, is another one.
        if any(root_of(use) in suspect.script.program.bound | {root_of(owner)} for use in stores):
            return True
    return False


def in_a_table_of_names(suspect: Suspect) -> bool:
    """A lazy module or a class makes the name from a string, or the package assigns it from outside."""
    word, module = suspect.word, suspect.module
    if suspect.kind == "submodule" and module:
        is_listed = module.makes_submodules and word in suspect.package.strings
        return is_listed or module.may_build(word) or (word in module.globals and not module.folders)
    if suspect.kind != "name":
        return False
    if module:
        return word.startswith("__") or module.lists(word) or module.is_given(word) or module.may_build(word)
    return word.startswith("__") or any(owner.lists(word) for owner in suspect.owners)


def in_the_source(suspect: Suspect) -> bool:
    """The name is defined after all: a stub leaves it out, or ty takes its line for one that never runs."""
    word, library = suspect.word, suspect.script.library
    if suspect.kind == "name":
        in_module = suspect.module and suspect.module.defines(word)
        return bool(in_module) or any(word in owner.members for owner in suspect.owners)
    if suspect.kind != "keyword" or not suspect.callee:
        return False
    if not (stub := suspect.callee.places[0].path.with_suffix(".pyi")).is_file():
        return False
    nodes = ast.walk(library.tree_of(stub.with_suffix(".py")))
    namesakes = (node for node in nodes if getattr(node, "name", "") == last_name(suspect.callee.call))
    return any(isinstance(node, ast.arg) and node.arg == word for found in namesakes for node in ast.walk(found))


def narrow_overloads(suspect: Suspect) -> bool:
    """The function that runs takes a call that none of its overloads declares."""
    callee = suspect.callee
    if not callee or not callee.function or len(callee.signatures) < 2 or is_overload(callee.function):
        return False
    own = callee.function.args
    if suspect.kind == "keyword":
        return suspect.word in [argument.arg for argument in (*own.args, *own.kwonlyargs)] or (
            bool(own.kwarg) and not suspect.is_slip
        )
    optional = own.args[len(own.args) - len(own.defaults) :]
    return suspect.kind == "missing" and any(repr(argument.arg) in suspect.claim for argument in optional)


def inherited_default(suspect: Suspect) -> bool:
    """A dataclass field that is declared again keeps its base's default, though ty takes it as required."""
    lineage = suspect.callee.lineage if suspect.callee and suspect.kind == "missing" else None
    if not lineage or lineage.methods("__init__"):
        return False
    fields = (field for base in lineage.classes[1:] for field in ast.iter_child_nodes(base.node))
    defaults = (last_name(field.target) for field in fields if isinstance(field, ast.AnnAssign) and field.value)
    return any(repr(name) in suspect.claim for name in defaults)


def called_on_its_class(suspect: Suspect) -> bool:
    """Docs often call a method on its class, to say which one they mean."""
    is_method = suspect.callee and suspect.callee.definitions[0].around
    return bool(is_method) and suspect.kind == "missing" and bool(re.search("'(self|cls)'", suspect.claim))


def printed(suspect: Suspect) -> bool:
    """It is an object as Python prints it, unless it is all but a right call."""
    script = suspect.script
    is_output = suspect.callee and is_repr(suspect.spot.lineno, script.unit, script.program)
    return bool(is_output) and not _is_near_miss(suspect)


def namesake(suspect: Suspect) -> bool:
    """The page may mean something else by a name that it did not import, or made long before."""
    name = root_of(suspect.subject) if suspect.subject else ""
    assumption = suspect.script.assumed.get(name)
    if not assumption or _is_near_miss(suspect):
        return False
    if name == suspect.package.name and _is_named_like_its_class(suspect):
        return True
    if suspect.kind != "name":
        return False
    if assumption == "export" and not suspect.module:
        return isinstance(suspect.subject, ast.Name)
    return suspect.word in suspect.package.names and not variable_meant(suspect) and not moved_to(suspect)


def _is_named_like_its_class(suspect: Suspect) -> bool:
    """Docs write `celery` for their `Celery()`. Only what such an object lacks too is a fault."""
    package, subject = suspect.package.name, suspect.subject
    top = suspect.script.library.once(PackageModule, package, suspect.package)
    word = suspect.word if suspect.kind == "name" else last_name(subject) if subject else ""
    classes = (name for name in top.globals | top.strings if name != package and name.lower() == package)
    return any(suspect.script.target.lookup(f"{package}.{name}.{word}") for name in classes)


def _is_near_miss(suspect: Suspect) -> bool:
    return suspect.word not in suspect.package.names and bool(
        suspect.word and suggestion(suspect.word, suspect.choices)
    )


def made_at_run_time(suspect: Suspect) -> bool:
    """The module or class can get names that no source spells out."""
    if module := suspect.module:
        if suspect.kind == "submodule":
            return module.makes_submodules
        return module.is_open or module.may_copy(suspect.word) or module.may_derive(suspect.word)
    return any(owner.is_open or owner.is_rewritten or owner.makes_something_else for owner in suspect.owners)


def passed_on(suspect: Suspect) -> bool:
    """It goes into `**kwargs`, or to an object whose type is not known."""
    return suspect.is_passed_on


def wrapped(suspect: Suspect) -> bool:
    """A decorator, a metaclass or a `__new__` may change what a call takes. It seldom supplies a required argument."""
    callee = suspect.callee
    if not callee or suspect.kind == "uncalled":
        return False
    if suspect.kind == "missing" and callee.lineage and callee.lineage.methods("__new__") and not callee.is_object:
        # Whatever a `__new__` gives, it is called with the arguments first.
        new = callee.lineage.methods("__new__")[0]
        required = new.args.args[1 : len(new.args.args) - len(new.args.defaults)]
        if is_plain(new) and not callee.lineage.is_rewritten and any(repr(a.arg) in suspect.claim for a in required):
            return False
    return callee.is_wrapped and not (suspect.kind == "missing" and callee.function and not callee.lineage)


def several_definitions(suspect: Suspect) -> bool:
    """Which one runs is not known: there is a fallback, an attribute hides the method, or the object has two types."""
    callee, script = suspect.callee, suspect.script
    if not callee:
        return any(owner.is_conditional for owner in suspect.owners)
    found = callee.definitions[0]
    is_hidden = found.around and f"self.{last_name(callee.call)} = " in script.library.text_of(found.place.path)
    called = callee.call.func
    types = script.types_of(called.value if isinstance(called, ast.Attribute) else called)
    is_method = isinstance(called, ast.Attribute) or callee.is_object
    return len(callee.definitions) > 1 or bool(is_hidden) or (is_method and len(types) > 1)


def maybe_a_subclass(suspect: Suspect) -> bool:
    """A value may be of a subclass of its declared type, or a proxy for it. The page may show its own class in part."""
    script, package, word = suspect.script, suspect.package, suspect.word
    if suspect.callee:
        return _may_be_overridden(suspect.callee)
    if any(script.library.is_program(owner.classes[0].place) for owner in suspect.owners):
        return True
    if not suspect.owners or not suspect.subject or script.is_exact(suspect.subject):
        return False
    is_set_from_outside = bool(package.assigned.get(word, set()) - {"self"})
    is_in_a_subclass = word in package.names and any(package.has_subclass(owner.name) for owner in suspect.owners)
    return word.startswith("_") or is_set_from_outside or is_in_a_subclass


def _may_be_overridden(callee: Callee) -> bool:
    called, found = callee.call.func, callee.definitions[0]
    value = called if callee.is_object or not isinstance(called, ast.Attribute) else called.value
    owner = found.node if callee.is_object else next(reversed(found.around), None)
    if not isinstance(owner, ast.ClassDef) or callee.script.is_exact(value) or last_name(value) == "super":
        return False
    headers = callee.package.headers.get(("def", "__call__" if callee.is_object else last_name(called)), ())
    return len({re.sub(r"\s", "", text) for text in headers}) > 1 and callee.package.has_subclass(owner.name)


def readers_own_function(suspect: Suspect) -> bool:
    """A function that the page never imports may be the reader's, though the package exports one of that name."""
    name = root_of(suspect.subject) if suspect.subject else ""
    is_assumed = suspect.script.assumed.get(name) == "export" and "." in suspect.script.spelt.get(name, "")
    return is_assumed and name[:1].islower() and isinstance(suspect.subject, ast.Name | ast.Call)


# A suspect that one of these holds for is dropped.
SUPPRESSIONS = (
    guarded,
    abridged,
    set_by_the_docs,
    in_the_source,
    in_a_table_of_names,
    narrow_overloads,
    inherited_default,
    called_on_its_class,
    printed,
    namesake,
)
# Under one of these, only a slip is reported, and it is not mended.
DOUBTS = (passed_on, readers_own_function, made_at_run_time, wrapped, several_definitions, maybe_a_subclass)
