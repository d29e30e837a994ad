"""Notice when the learner's code uses what `[forbid]` bans.

The learner's code is compiled so that whatever it calls, or passes to a call, is first shown to `Bans`. A ban is
matched by the object, so no alias hides it. Libraries are compiled as ever, and may use what they like.
"""

import ast
import builtins
import contextlib
import sys
import traceback
from collections.abc import Collection, Iterator
from pathlib import Path
from types import BuiltinFunctionType, MethodType, ModuleType
from typing import Any

from checker.course.settings import LOOPS
from checker.model.failure import Failed, Failure, Frame
from checker.worker import banned
from checker.worker.failures import MAX_FRAMES, relative
from checker.worker.messages import MAX_BANNED, Job
from checker.worker.statements import names_set

BOUND = (BuiltinFunctionType, MethodType)
NAMING = (ast.Name, ast.Attribute, ast.Subscript)  # the arguments that may stand for a function
MAX_REMEMBERED = 1000


class Bans:
    def __init__(self, job: Job, root: Path) -> None:
        self.root = root
        self.names = banned.within_reach(
            set(job.script_bans).union(*job.bans.values()), root, bool(job.cells)
        )
        self.in_force = set(job.script_bans)  # the others must cost the running code no time
        self.uses: dict[object, Failure] = {}
        self.definitions: dict[str, Frame] = {}  # the last statement to bind each name in a module or class
        self.objects: dict[int, list[str]] = {}  # the bans that cover an object, by its id
        self.methods = {name[1:] for name in self.names if name.startswith(".")}
        self.decorated: dict[int, tuple[object, list[str]]] = {}  # what a banned decorator made, by its id
        self.modules_seen = 0
        self.allowed: dict[Any, object] = {}  # kept alive, so that no other object gets the id
        if self.names:
            # Among the real built-ins, which a function has once it is pickled for another process.
            vars(builtins).update(__used__=self.used, __looped__=self.looped, __decorating__=self.decorating)

    def mark(self, tree: ast.Module, path: Path) -> None:
        if not self.names:
            return
        for node in list(ast.walk(tree)):
            if isinstance(node, ast.Call) and self.names != [LOOPS]:
                _mark_call(node)
            elif isinstance(node, ast.For | ast.AsyncFor | ast.comprehension) and LOOPS in self.names:
                node.iter = _through("__looped__", node.iter)
            elif isinstance(node, ast.While) and LOOPS in self.names:
                node.test = _through("__looped__", node.test)
            elif isinstance(node, ast.FunctionDef):
                node.decorator_list = list(map(_marked_decorator, node.decorator_list))
            elif isinstance(node, ast.Module | ast.ClassDef):
                for statement in node.body:
                    frame = Frame(relative(str(path), self.root), statement.lineno, "<module>")
                    self.definitions |= dict.fromkeys(names_set(statement), frame)

    @contextlib.contextmanager
    def enforced(self, names: Collection[str]) -> Iterator[None]:
        """Fail once the code has run, so that no `except` of the learner's can hide a use."""
        self.uses.clear()
        if self.in_force != set(names):
            self.in_force = set(names)
            self.allowed.clear()
        try:
            yield
        finally:
            self.fail_if_used()

    def fail_if_used(self) -> None:
        """A case asks this before each step too, so that its last step is the one that broke the ban."""
        if use := next(iter(self.uses.values()), None):
            raise Failed("forbidden", use.text, use.found, use.frames)

    def used(self, value: Any, bound_to: str = "") -> Any:
        """`bound_to` is the learner's name for it, where a case makes the call and no line of theirs is running."""
        if not callable(value) or id(value) in self.allowed or not self.names:
            return value
        # A bound method is a new object each time, so it is known by its object's class and its name.
        key: Any = id(value)
        kept = value
        if type(value) in BOUND and type(owner := value.__self__) is not ModuleType:
            kind = owner if isinstance(owner, type) else type(owner)
            member = value.__func__ if type(value) is MethodType else sys.intern(value.__name__)
            key, kept = (id(kind), id(member)), (kind, member)
            if key in self.allowed and id(owner) not in self.objects:
                return value
        names = [name for name in self._covering(value) if name in self.in_force]
        for name in names:
            self._record(name, str(getattr(value, "__name__", ""))[:80], bound_to)
        if not names and len(self.allowed) < MAX_REMEMBERED:
            self.allowed[key] = kept
        return value

    def looped(self, value: Any) -> Any:
        if LOOPS in self.in_force:
            self._record(LOOPS, "")
        return value

    def decorating(self, decorator: Any, maker: Any) -> Any:
        """A decorator runs while the script loads, so its use is to call what it made."""
        names = self._covering(maker)

        def decorate(function: Any) -> Any:
            made = decorator(function)
            self.decorated[id(made)] = made, names
            return made

        return decorate if names else decorator

    def _record(self, name: str, member: str, bound_to: str = "") -> None:
        stack = traceback.walk_stack(sys._getframe())
        own = [(each.f_code, line) for each, line in stack if each.f_globals.get("__submission__")]
        key = (name, frozenset(code.co_name for code, _ in own))
        if key in self.uses or len(self.uses) >= MAX_BANNED:
            return
        frames = [
            Frame(relative(code.co_filename, self.root), line, code.co_name)
            for code, line in dict.fromkeys(reversed(own))
            if Path(code.co_filename).is_relative_to(self.root)
        ]
        if not frames and bound_to in self.definitions:
            frames = [self.definitions[bound_to]]
        self.uses[key] = Failure("forbidden", name, frames=frames[-4 * MAX_FRAMES :], found=[member])

    def _covering(self, value: Any) -> list[str]:
        if self.modules_seen != len(sys.modules):
            self._find_objects()
        kind = type(value)
        function = value.__func__ if kind is MethodType else value
        if id(function) in self.decorated:
            return self.decorated[id(function)][1]
        if kind is MethodType and banned.is_learners(function):
            return []
        found = [name for each in banned.parts(value) for name in self.objects.get(id(each), ())]
        if self.methods and (name := banned.method_name(value)) in self.methods:
            found.append(f".{name}")
        return found

    def _find_objects(self) -> None:
        """Nothing is imported for this: code cannot hold an object from a module that is not loaded."""
        self.modules_seen, self.objects = len(sys.modules), {}
        self.allowed.clear()
        for name in self.names:
            for each in banned.objects_named(name):
                self.objects.setdefault(id(each), []).append(name)


def _mark_call(call: ast.Call) -> None:
    def passed(argument: ast.expr) -> ast.expr:
        return _through("__used__", argument) if isinstance(argument, NAMING) else argument

    # To ask for a value's type is no use of that type.
    if getattr(call.func, "id", "") not in ("isinstance", "issubclass"):
        call.args = list(map(passed, call.args))
    for keyword in call.keywords:
        keyword.value = passed(keyword.value)
    call.func = _through("__used__", call.func)


def _marked_decorator(decorator: ast.expr) -> ast.expr:
    maker = decorator.func if isinstance(decorator, ast.Call) else decorator
    if not all(isinstance(node, ast.Name | ast.Attribute | ast.Load) for node in ast.walk(maker)):
        return decorator
    call = _through("__decorating__", decorator)
    call.args.append(maker)
    return call


def _through(function: str, value: ast.expr) -> ast.Call:
    name = ast.copy_location(ast.Name(function, ast.Load()), value)
    call = ast.copy_location(ast.Call(name, [value], []), value)
    if isinstance(value, ast.Attribute) and value.end_lineno != value.lineno:
        # In a chain of methods over several lines, this method's line is the last.
        for node in (name, call):
            node.lineno, node.col_offset = value.end_lineno or value.lineno, 0
    return call
