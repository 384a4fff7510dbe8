"""Any model, through a Python function `(audio, language) -> str`."""

import hashlib
import importlib
import inspect
import linecache
import re
import sys
import traceback
import uuid
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any, Self

from sn_wer.errors import InputError
from sn_wer.harness.data.clips import Samples
from sn_wer.harness.models.recognizer import Decoding, FailedClipError, Heard, Recognizer
from sn_wer.harness.options import DecodingOptions, EngineOptions, NamedFunction
from sn_wer.languages.registry import Language

_DOTTED_NAME = r"[^\W\d]\w*(?:\.[^\W\d]\w*)*"


def is_in_a_file(model: str) -> bool:
    return model.rpartition(":")[0].endswith(".py")


def names_function(model: str) -> bool:
    return re.fullmatch(f"{_DOTTED_NAME}:{_DOTTED_NAME}", model) is not None and not Path(model).exists()


class FunctionRecognizer(Recognizer):
    engine = "function"

    def __init__(self, name: str, function: Any, source: list[str] | None, options: EngineOptions) -> None:
        """With no `source`, nothing shows that it is the function of an earlier run."""
        if not callable(function) or inspect.iscoroutinefunction(function) or not _takes_two(function):
            raise InputError(f"{name} must be a plain function of (audio, language) that returns the transcript.")
        self.name, self._function, self._is_known = name, function, source is not None
        self._revision = f"sha256:{_digest([name, source])}" if source else f"once:{uuid.uuid4().hex}"
        self.concurrency = options.concurrency or 1

    @classmethod
    def imported(cls, model: str, options: EngineOptions) -> Self:
        """From FILE.py:NAME or MODULE:NAME."""
        place, _, name = model.rpartition(":")
        if is_in_a_file(model) and not Path(place).is_file():
            raise InputError(f"There is no file {place}.")
        # As when Python runs it, its neighbours can be imported.
        if (folder := str(Path(place).resolve().parent if is_in_a_file(model) else Path.cwd())) not in sys.path:
            sys.path.insert(0, folder)
        try:
            module = _run_file(Path(place).resolve()) if is_in_a_file(model) else importlib.import_module(place)
        except (Exception, SystemExit) as error:
            raise InputError(f"{place} could not be imported: {_described(error)}") from error
        try:
            function = attrgetter(name)(module)
        except AttributeError:
            raise InputError(f"{place} has no function {name!r}.") from None
        files = [getattr(module, "__file__", None) or "", *(code.co_filename for code in _code_of(function))]
        return cls(f"{Path(place).name}:{name}", function, list(filter(None, map(_text_of, files))) or None, options)

    @classmethod
    def of_callable(cls, model: NamedFunction, options: EngineOptions) -> Self:
        """A closure, a partial or an object holds values that its source does not show. Only its given name can."""
        name, function = model
        is_plain = isinstance(function, FunctionType) and function.__qualname__.isidentifier()
        codes = list(_code_of(function))
        texts = [_text_of(code.co_filename) for code in codes]
        is_known = (name or is_plain) and texts and all(texts)
        # A file may have been edited since it was imported, so the code that will run counts too.
        source = [*texts, *map(_compiled, codes)] if is_known else None
        own_name = getattr(function, "__name__", type(function).__name__).strip("<>")
        return cls(name or own_name, function, source, options)

    def revision(self, decoding: Decoding) -> str:
        return self._revision

    def notices(self, language: Language, options: DecodingOptions) -> list[str]:
        unknown = (
            f"The transcripts of {self.name} will not be reused. For that it needs a source file and, unless it is a "
            "plain function, a name: models={'NAME': ...}."
        )
        return super().notices(language, options) + ([] if self._is_known else [unknown])

    def transcribe(self, clips: Sequence[Samples], decoding: Decoding) -> list[Heard]:
        (samples,) = clips
        try:
            text = self._function(samples, decoding.language)
        except Exception as error:
            raise FailedClipError(_described(error)) from error
        if not isinstance(text, str):
            raise FailedClipError(f"it returned {type(text).__name__}, not str")
        return [Heard(text.strip())]


def _takes_two(function: Any) -> bool:
    try:
        with suppress(ValueError):  # a compiled function may not tell
            inspect.signature(function, follow_wrapped=False).bind("audio", "language")
    except TypeError:
        return False
    return True


def _run_file(path: Path) -> ModuleType:
    """Run once for all its functions, and from its source, since cached bytecode can miss a quick edit."""
    source = path.read_bytes()
    if (name := f"sn_wer_model_{_digest([path, source])}") not in sys.modules:
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = str(path)
        try:
            exec(compile(source, path, "exec"), vars(module))
        except BaseException:
            del sys.modules[name]
            raise
    return sys.modules[name]


def _code_of(function: Any) -> Iterator[CodeType]:
    """Of a function, a method or an object's `__call__`, and of whatever that wraps."""
    if code := getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None):
        yield code
    if inner := function.func if isinstance(function, partial) else getattr(function, "__wrapped__", None):
        yield from _code_of(inner)


def _text_of(file: str) -> str:
    """A notebook's cells are in linecache too."""
    return Path(file).read_bytes().hex() if Path(file).is_file() else "".join(linecache.getlines(file))


def _compiled(code: CodeType) -> str:
    constants = [_compiled(value) if isinstance(value, CodeType) else value for value in code.co_consts]
    in_order = [sorted(map(repr, value)) if isinstance(value, frozenset) else value for value in constants]
    return repr([code.co_code, code.co_names, in_order])


def _digest(parts: list[Any]) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]


def _described(error: BaseException) -> str:
    """With the line of the user's own code, in place of a traceback."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename != __file__ and "importlib" not in frame.filename]
    place = f", at {Path(own[0].filename).name} line {own[0].lineno}" if own else ""
    return f"{type(error).__name__}: {' '.join(str(error).split()):.200}{place}"
