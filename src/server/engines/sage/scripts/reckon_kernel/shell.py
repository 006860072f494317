"""Runs a cell of Sage code, and gives the value of its last expression."""

import ast
import contextlib
import copy
import ctypes
import inspect
import linecache
import logging
import os
import re
import signal
import site
import sys
import textwrap
import traceback
import types
import warnings
from typing import Any

import sage.all
import sage.all_cmdline
import sage.misc.session
from sage.misc.lazy_import import LazyImport
from sage.repl import user_globals
from sage.repl.preparse import preparse as preparsed
from sage.repl.rich_output import get_display_manager

from reckon_kernel import interfaces
from reckon_kernel.channels import INTERRUPTS, Json
from reckon_kernel.display import Backend, Publish

LONGEST_TEXT = 8_000_000
HELP = re.compile(r"\s*(?P<before>\?{0,2})(?P<name>[^\W\d][^\n?#]*)(?P<after>\?{0,2})\s*")
libc = ctypes.CDLL(None)
sages_own_names: dict[str, Any] = {}


def attach(*_: object) -> None:
    raise NotImplementedError("Nothing here watches files. Use load(...), again after each change.")


def prepare() -> None:
    """In the template, so that no session pays for it."""
    for folder in filter(None, os.environ.get("RECKON_PACKAGES", "").split(":")):
        site.addsitedir(f"{folder}/python{sys.version_info[0]}.{sys.version_info[1]}/site-packages")
    import reckon_kernel.kernel  # noqa: F401

    sys.modules["__main__"] = main = types.ModuleType("__main__")  # So that the user's functions can be pickled.
    user_globals.initialize_globals(sage.all_cmdline, main.__dict__)
    main.__dict__.update(x=sage.all.SR.var("x"), attach=attach)
    sage.misc.session.init(main.__dict__)
    sages_own_names.update(main.__dict__)
    interfaces.spare_gap_on_interrupt()
    logging.getLogger().setLevel(logging.WARNING)
    sys.path.insert(0, "")
    warnings.filterwarnings("ignore", ".*non-interactive, and thus cannot be shown|.*non-GUI backend")
    Backend(lambda *_: None)
    get_display_manager().displayhook([sage.all.ZZ(1)])  # Loads the printer.


def unchanged_globals(names: dict[str, Any]) -> dict[str, Any]:
    """Sage's own. A lazy import puts its object in its place when it is first used."""
    loaded = {}
    for name, own in sages_own_names.items():
        if type(own) is LazyImport and names.get(name) is not own:
            with contextlib.suppress(Exception):
                loaded[name] = own._get_object()
    return sages_own_names | loaded


def without_prompts(code: str) -> str:
    """Pasted from a session or a manual, lines that have no prompt are output."""
    code = code.replace("\r\n", "\n").rstrip()
    if re.match(r"(\s*\n)?[ \t]+\S", code):
        code = textwrap.dedent(code)
    if not re.match(r"\s*(sage:|>>>) ", code):
        return code
    prompts = (re.match(r"(?:sage:|\.\.\.\.:|>>>|\.\.\.)(?: (.*)|$)", line) for line in code.split("\n"))
    return "\n".join((prompt[1] or "") if prompt else "" for prompt in prompts)


def numbered_lines(code: str, preparse: bool) -> list[tuple[int, str]]:
    """The user's number and text for each line that Python sees. The preparser joins lines at a backslash."""
    lines = code.split("\n")
    return [(k + 1, line) for k, line in enumerate(lines) if not (preparse and k > 0 and lines[k - 1].endswith("\\"))]


def bounded(text: str) -> str:
    if len(text) <= LONGEST_TEXT:
        return text
    half = LONGEST_TEXT // 2
    return f"{text[:half]} [... {len(text) - LONGEST_TEXT} characters missing ...] {text[-half:]}"


class Shell:
    def __init__(self, publish: Publish) -> None:
        self.publish = publish
        self.names = sys.modules["__main__"].__dict__
        self.backend = get_display_manager()._backend
        self.backend.publish = publish
        self.sources: dict[str, list[tuple[int, str]]] = {}
        for stream in (sys.stdout, sys.stderr):
            stream.reconfigure(encoding="utf-8", errors="replace", line_buffering=True)  # type: ignore[union-attr]
        libc.setvbuf(ctypes.c_void_p.in_dll(libc, "stdout"), None, 1, 0)  # By lines.

    def execute(self, code: str, options: Json, count: int) -> Json:
        process = os.getpid()
        reply: Json = {"status": "ok"}
        programs = interfaces.running()
        try:
            try:
                signal.pthread_sigmask(signal.SIG_UNBLOCK, INTERRUPTS)
                data = self.describe(self.evaluate(code, options.get("preparse", True), f"<call {count}>"), options)
            finally:
                try:
                    self.backend.show_figures()
                finally:
                    signal.pthread_sigmask(signal.SIG_BLOCK, INTERRUPTS)
            if data:
                self.publish("execute_result", {"execution_count": count, "data": data, "metadata": {}})
        except BaseException as error:
            signal.pthread_sigmask(signal.SIG_BLOCK, INTERRUPTS)
            reply = {"status": "error", "restarted": interfaces.restarted_since(programs)}
            reply |= self.explain(error, f"<call {count}>")
        for stream in (sys.stdout, sys.stderr):
            with contextlib.suppress(Exception):
                stream.flush()
        libc.fflush(None)
        if os.getpid() != process:
            os._exit(0)  # The code forked, and its child has come back here.
        return reply

    def evaluate(self, code: str, preparse: bool, name: str) -> Any:
        code = without_prompts(code)
        self.sources[name] = numbered_lines(code, preparse)
        body, _, last = code.rpartition("\n")
        if (asked := HELP.fullmatch(last)) and (marks := asked["before"] + asked["after"]):
            with contextlib.suppress(SyntaxError):
                subject = compile(self.python(asked["name"], preparse), name, "eval")
                exec(compile(self.python(body, preparse), name, "exec"), self.names)
                return Help(eval(subject, self.names), asked["name"], len(marks) > 1)
        try:
            tree = ast.parse(source := self.python(code, preparse), name)
        except SyntaxError:
            if not re.search(r"^\s*[%!]", code, re.MULTILINE):
                raise
            tree = ast.parse(source := self.python(self.with_magics(code, preparse), preparse), name)
        linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
        final = tree.body[-1] if tree.body else None
        if not isinstance(final, ast.Expr):
            return exec(compile(tree, name, "exec"), self.names)
        exec(compile(ast.Module(tree.body[:-1], []), name, "exec"), self.names)
        value = eval(compile(ast.Expression(final.value), name, "eval"), self.names)
        rest = source.split("\n")[(final.end_lineno or 1) - 1].encode()[final.end_col_offset :]
        return None if rest.lstrip().startswith(b";") else value

    def rehearse(self) -> None:
        """Goes through the motions of a call, in a namespace of its own."""
        stand_in = copy.copy(self)
        stand_in.names, stand_in.sources = {"Integer": sage.all.Integer}, {}
        with contextlib.suppress(Exception):
            value = stand_in.evaluate("2*3", True, "<rehearsal>")
            get_display_manager()._rich_output_formatter(value, {})

    def python(self, code: str, preparse: bool) -> str:
        if not preparse:
            return code
        # Older preparsers pass over all of a text that starts with a comment.
        return str(preparsed(re.sub(r"\A(\s*#.*)+", lambda comments: "\n" * comments[0].count("\n"), code)))

    def with_magics(self, code: str, preparse: bool) -> str:
        """IPython is started only for a cell that needs it, as %time does."""
        from IPython.core.interactiveshell import InteractiveShell
        from sage.repl.ipython_extension import SageMagics
        from traitlets.config import Config

        config = Config({"HistoryManager": {"enabled": False}})
        shell = InteractiveShell.instance(user_module=sys.modules["__main__"], config=config)
        shell.user_ns_hidden.update(unchanged_globals(self.names))  # From %who.
        shell.register_magics(SageMagics(shell))
        shell.input_transformers_post[:] = [lambda lines: self.python("".join(lines), preparse).splitlines(True)]
        return str(shell.input_transformer_manager.transform_cell(code))

    def describe(self, value: Any, options: Json) -> Json:
        if value is None:
            return {}
        self.names["_"] = value
        data = {"text/plain": bounded(get_display_manager().displayhook(value))}
        if options.get("latex") and not type(value).__module__.startswith("sage.plot."):
            data["text/latex"] = bounded(str(sage.all.latex(value)))
        return data

    def explain(self, error: BaseException, current: str) -> Json:
        places = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
        try:
            message = str(error)
        except BaseException:
            message = "(its message could not be printed)"
        if isinstance(error, SyntaxError) and error.filename in self.sources:
            places.append((error.filename, error.lineno or 1))
            message = error.msg
        lines = []
        for name, number in dict.fromkeys(places):
            if 0 < (number or 0) <= len(self.sources.get(name, [])):
                where = "" if name == current else " of an earlier call"
                own_number, text = self.sources[name][number - 1]
                lines.append(f"line {own_number}{where}: {text.strip()[:200]}")
        if isinstance(error, EOFError) and "reading a line" in message:
            message += ". There is no standard input; put the value in the code"
        return {"ename": type(error).__name__, "evalue": bounded(message), "traceback": lines[:2] + lines[2:][-3:]}


class Help:
    def __init__(self, subject: Any, name: str, source: bool) -> None:
        from sage.misc import sageinspect

        if source:
            self.text = sageinspect.sage_getsource(subject)
            return
        try:
            heading = sageinspect.sage_getdef(subject, name)
        except Exception:
            heading = name
        self.text = f"{heading}\n\n{inspect.cleandoc(sageinspect.sage_getdoc_original(subject))}"

    def __repr__(self) -> str:
        return str(self.text)
