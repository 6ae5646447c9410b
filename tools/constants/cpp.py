"""Writes values as C++ source."""

from collections.abc import Iterable

from .algebra import Element

DIGITS_PER_LINE = 64
NOTICE = "Written by tools/derive_constants.py: change that, not this."


def words_in(p: int) -> int:
    return (p.bit_length() + 63) // 64


def quoted(value: int, least_digits: int = 1) -> str:
    digits = f"{value:0{least_digits}x}"
    if len(digits) <= DIGITS_PER_LINE:
        return f'"{digits}"'
    return f'"{digits[:-48]}"\n"{digits[-48:]}"'


def integer(value: int, words: int) -> str:
    """Negative values are in two's complement."""
    return f"hex<{words}>({quoted(value % (1 << (64 * words)))})"


def element(value: Element) -> str:
    parts = (value.c0, value.c1)[: value.field.degree]
    return f"element<{words_in(value.field.p)}>({', '.join(map(quoted, parts))})"


def array(items: Iterable[str]) -> str:
    return f"std::array{{{', '.join(items)}}}"


def elements(values: Iterable[Element]) -> str:
    return array(map(element, values))


def word(value: int) -> str:
    return f"std::uint64_t{{{value:#x}}}"


def member(name: str, value: str | int | bool, comment: str = "") -> str:
    text = str(value).lower() if isinstance(value, bool) else value
    return (f"/// {comment}\n" if comment else "") + f"static constexpr auto {name} = {text};"


def struct(head: str, members: Iterable[str]) -> str:
    return f"{head} {{\n" + "\n".join(members) + "\n};"


def include(name: str) -> str:
    return f'#include "{name}"' if name.endswith(".hpp") else f"#include <{name}>"


def header(subject: str, includes: Iterable[str], namespace: str, parts: Iterable[str]) -> str:
    return "\n\n".join(
        [
            f"// {subject}\n// {NOTICE}\n#pragma once",
            "\n".join(map(include, includes)),
            f"namespace {namespace} {{",
            *parts,
            f"}}  // namespace {namespace}\n",
        ]
    )
