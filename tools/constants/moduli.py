"""Each curve's prime and order, as the table of groups gives them to users."""

from . import cpp
from .seeds import PlainSeed, Seed

CURVE_STRUCT = cpp.struct(
    "/// The fields of `GroupInfo` that a curve's groups share.\nstruct Curve",
    [f"std::string_view {name};" for name in ("name", "field_prime", "order")],
)


def constant(seed: Seed | PlainSeed) -> str:
    name = seed.name.replace("_", "-")
    prime, order = cpp.quoted(seed.p, 16 * cpp.words_in(seed.p)), cpp.quoted(seed.r, 64)
    return f'inline constexpr Curve {seed.name}{{"{name}", {prime}, {order}}};'
