"""Enough of Android's `sh` that a badly quoted command goes wrong as on a device. Nothing runs on the host."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

_LONGEST_LINE = 16_384
_MOST_COMMANDS = 16
_HOME = "/data"
_WORD = r"""(?:'[^']*'|"(?:\\.|[^"\\`])*"|\\.|[^\s'"\\;&|<>()`])++"""
_TOKEN = re.compile(
    r"[^\S\n]*+(?:#[^\n]*|(?P<joint>&&|\|\||[;&\n])|(?P<redirect>2>&1|[12]?> */dev/null)|" + f"(?P<word>{_WORD}))",
    re.DOTALL,
)
_VARIABLE = r"\$(?:\{\w*\}|[A-Za-z_]\w*|[0-9?#@*!$-])"
_UNQUOTED = re.compile(rf"""'[^']*'|"(?:\\.|[^"\\])*"|\\.|{_VARIABLE}|^~(?=/|$)""", re.DOTALL)
_IN_DOUBLE_QUOTES = re.compile(rf'\\[$`"\\]|{_VARIABLE}')


@dataclass(frozen=True)
class Result:
    stdout: bytes = b""
    stderr: bytes = b""
    code: int = 0


def said(text: str) -> Result:
    return Result(f"{text}\n".encode())


def failed(text: str, code: int = 1) -> Result:
    return Result(stderr=f"{text}\n".encode(), code=code)


@dataclass
class _Command:
    joint: str
    words: list[str]
    redirects: list[str]


async def run_line(line: str, run: Callable[[list[str]], Awaitable[Result]]) -> Result:
    commands = _parse(line) if len(line) <= _LONGEST_LINE else None
    if commands is None or len(commands) > _MOST_COMMANDS:
        return failed("/system/bin/sh: syntax error")
    whole = Result()
    for command in commands:
        if command.words and command.joint != ("&&" if whole.code else "||"):
            result = await run([_expand(word, whole.code) for word in command.words])
            for redirect in command.redirects:
                result = _redirected(result, redirect)
            whole = Result(whole.stdout + result.stdout, whole.stderr + result.stderr, result.code)
    return whole


def _parse(line: str) -> list[_Command] | None:
    """None for an open quote, and for pipes, files and subshells, which this shell lacks."""
    commands, at = [_Command(";", [], [])], 0
    while token := _TOKEN.match(line, at):
        at = token.end()
        if token["joint"]:
            commands.append(_Command(token["joint"], [], []))
        elif token["redirect"]:
            commands[-1].redirects.append(token["redirect"])
        elif token["word"]:
            commands[-1].words.append(token["word"])
    return None if line[at:].strip() else commands


def _expand(word: str, last_code: int) -> str:
    def value(found: re.Match[str]) -> str:
        piece = found.group()
        if piece[0] == '"':
            return _IN_DOUBLE_QUOTES.sub(value, piece[1:-1])
        variable = str(last_code) if piece == "$?" else ""
        return {"'": piece[1:-1], "\\": piece[1:], "~": _HOME}.get(piece[0], variable)

    return _UNQUOTED.sub(value, word)


def _redirected(result: Result, redirect: str) -> Result:
    if redirect == "2>&1":
        return Result(result.stderr + result.stdout, b"", result.code)
    return Result(result.stdout, b"", result.code) if redirect[0] == "2" else Result(b"", result.stderr, result.code)
