"""Loads R's shared library into this process, and calls the functions of runner.R."""

import ctypes
import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from ctypes import CFUNCTYPE, byref, c_char_p, c_int, c_ssize_t, c_void_p
from pathlib import Path
from typing import Any

from propgrade.languages.r.runtime import serial
from propgrade.languages.r.runtime.arguments import to_r
from propgrade.languages.r.runtime.serial import Vector

_RAW = 24
_ARGUMENTS = (b"R", b"--vanilla", b"--no-echo", *[b"--no-readline"] * (sys.platform != "win32"))
_SIGNATURES: dict[str, list[Any]] = {  # The result, and then the arguments.
    "Rf_allocVector": [c_void_p, c_int, c_ssize_t],
    "Rf_protect": [c_void_p, c_void_p],
    "Rf_install": [c_void_p, c_char_p],
    "Rf_lang2": [c_void_p, c_void_p, c_void_p],
    "Rf_xlength": [c_ssize_t, c_void_p],
    "RAW": [c_void_p, c_void_p],
    "R_tryEvalSilent": [c_void_p, c_void_p, c_void_p, c_void_p],
    "R_ParseEvalString": [c_void_p, c_char_p, c_void_p],
    "R_MakeExternalPtrFn": [c_void_p, c_void_p, c_void_p, c_void_p],
}


class Aborted(Exception):
    """R jumped to its top level, past every handler."""


class Interpreter:
    """There can be one in a process. Its start runs programs, so it must come before the guards."""

    def __init__(self) -> None:
        library = Path(os.environ.pop("PROPGRADE_LIBR"))
        os.environ["PATH"] = os.pathsep.join([str(library.parent), os.environ.get("PATH", os.defpath)])
        self._r = r = ctypes.CDLL(str(library), ctypes.RTLD_GLOBAL)
        for name, (result, *arguments) in _SIGNATURES.items():
            getattr(r, name).restype, getattr(r, name).argtypes = result, arguments
        self.on_output: Callable[[bytes], None] = lambda text: None
        self.on_callback: Callable[[Any], Vector | None] = lambda request: None
        self._start()
        self._base, nothing = (c_void_p.in_dll(r, name).value for name in ("R_BaseEnv", "R_NilValue"))
        self._callback = CFUNCTYPE(c_void_p, c_void_p)(self._call_back)
        code = b"local({\n%s\n}, new.env(parent = baseenv()))" % Path(__file__).with_name("runner.R").read_bytes()
        connect = r.Rf_protect(r.R_ParseEvalString(code.replace(b"\r", b""), self._base))
        pointer = r.Rf_protect(r.R_MakeExternalPtrFn(self._callback, r.Rf_install(b"native symbol"), nothing))
        self._serve = r.Rf_protect(self._evaluate(connect, pointer))
        shutil.rmtree(os.fsdecode(c_char_p.in_dll(r, "R_TempDir").value or b""), ignore_errors=True)

    def _start(self) -> None:
        r = self._r
        with suppress(ValueError):  # Its own would save the workspace when the judge asks for the stack.
            c_int.in_dll(r, "R_SignalHandlers").value = 0
        self._writer = CFUNCTYPE(None, c_void_p, c_int, c_int)(
            lambda text, size, is_error: self.on_output(ctypes.string_at(text, size))
        )
        r.Rf_initialize_R(len(_ARGUMENTS), (c_char_p * len(_ARGUMENTS))(*_ARGUMENTS))
        c_int.in_dll(r, "R_Interactive").value = 0
        with suppress(ValueError):  # Windows has no such hooks, so what is printed there is not shown.
            c_void_p.in_dll(r, "ptr_R_WriteConsoleEx").value = ctypes.cast(self._writer, c_void_p).value
            for name in ("ptr_R_WriteConsole", "R_Outputfile", "R_Consolefile"):
                c_void_p.in_dll(r, name).value = None
        r.setup_Rmainloop()

    def keep_temporary_files_in(self, folder: str) -> None:
        self._folder = os.fsencode(folder)  # R keeps only the pointer.
        c_char_p.in_dll(self._r, "R_TempDir").value = self._folder

    def call(self, function: str, *arguments: Any) -> Any:
        """Gives a Vector, or None. Raises Aborted."""
        request = self._r.Rf_protect(self._to_raw(Vector([to_r(function), *map(to_r, arguments)])))
        try:
            return self._from_raw(self._evaluate(self._serve, request))
        finally:
            self._r.Rf_unprotect(1)

    def _evaluate(self, function: int, argument: int) -> Any:
        r, has_failed = self._r, c_int()
        result = r.R_tryEvalSilent(r.Rf_protect(r.Rf_lang2(function, argument)), self._base, byref(has_failed))
        r.Rf_unprotect(1)
        if has_failed:
            raise Aborted
        return result

    def _call_back(self, request: int) -> Any:
        return self._to_raw(self.on_callback(self._from_raw(request)))

    def _to_raw(self, value: Vector | None) -> Any:
        data = serial.dumps(value)
        raw = self._r.Rf_allocVector(_RAW, len(data))
        ctypes.memmove(self._r.RAW(raw), data, len(data))
        return raw

    def _from_raw(self, raw: int) -> Any:
        return serial.loads(ctypes.string_at(self._r.RAW(raw), self._r.Rf_xlength(raw)))
