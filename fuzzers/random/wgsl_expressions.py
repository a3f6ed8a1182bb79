"""Random WGSL expressions of integer type."""

from collections.abc import Callable

from program import Writer, edgy_number
from wgsl_types import F32, I32, U32, Type, vector_of


class Expressions:
    def __init__(self, out: Writer, leaf: Callable[[Type], str], constant: bool = False) -> None:
        """`leaf` gives a scalar. If it is `constant`, what would be an error is avoided."""
        self.out = out
        self.leaf = leaf
        self.constant = constant

    def value(self, scalar: Type, lanes: int, depth: int) -> str:
        if depth > 0:
            makers = [self.arithmetic, self.arithmetic, self.shift, self.builtin, self.bit_field,
                      self.conversion, self.choice, self.from_vector, self.by_literal,
                      self.through_float]
            return self.out.pick(makers)(scalar, lanes, depth - 1)
        leaves = [self.leaf(scalar) for _ in range(self.out.pick([1, lanes]))]
        return f"{vector_of(scalar, lanes)}({', '.join(leaves)})" if lanes > 1 else leaves[0]

    def condition(self, depth: int, lanes: int = 1) -> str:
        if depth > 0 and self.out.one_in(3):
            operator = self.out.pick(["&", "|", "!="] + ["&&", "||"] * 2 * (lanes == 1))
            return (f"({self.condition(depth - 1, lanes)} {operator} "
                    f"!{self.condition(depth - 1, lanes)})")
        if depth > 0 and lanes == 1 and self.out.one_in(4):
            return f"{self.out.pick(['any', 'all'])}({self.condition(depth - 1, 2)})"
        scalar = self.out.pick([U32, I32])
        left, right = (self.value(scalar, lanes, depth) for _ in range(2))
        return f"(({left}) {self.out.pick(['<', '<=', '>', '>=', '!='])} ({right}))"

    def arithmetic(self, scalar: Type, lanes: int, depth: int) -> str:
        operator = self.out.pick("+-*/%&|^")
        mixed = operator in "+-*/%" and self.out.one_in(3)
        left = self.value(scalar, lanes, depth)
        right_lanes = 1 if mixed else lanes
        right = self.value(scalar, right_lanes, depth)
        if operator in "/%" and self.constant:  # Neither 0 nor -1.
            type = vector_of(scalar, right_lanes)
            right = f"(({right} & ~{type}(1)) | {type}(2))"
        return f"({left} {operator} {right})"

    def by_literal(self, scalar: Type, lanes: int, depth: int) -> str:
        """A compiler may leave out a guard that it thinks the literal makes needless."""
        operator = self.out.pick(["/", "%", "*", "+", ">>"] + ["<<"] * (not self.constant))
        number = edgy_number(self.out.chance, 32) or 0xFFFFFFFF
        if self.constant:
            number = number & ~1 | 2
        right = f"{scalar}({number:#x}u)"
        if operator in ("<<", ">>"):
            right = f"{vector_of(U32, lanes)}({number % 32})"
        return f"({self.value(scalar, lanes, depth)} {operator} {right})"

    def through_float(self, scalar: Type, lanes: int, depth: int) -> str:
        """The floats are exact, but may be negative or too large for the integer."""
        floats = f"{vector_of(F32, lanes)}({self.value(I32, lanes, depth)} % 4096)"
        scaled = f"{floats} * {self.out.pick(['0.25', '-0.5', '0x1p21'])}"
        rounding = self.out.pick(["", "", "floor", "ceil", "round", "trunc", "sign"])
        return f"{vector_of(scalar, lanes)}({rounding}({scaled}))"

    def shift(self, scalar: Type, lanes: int, depth: int) -> str:
        left, count = self.value(scalar, lanes, depth), self.value(U32, lanes, depth)
        if self.constant:
            return f"({left} >> ({count} % 32))"
        return f"({left} {self.out.pick(['<<', '>>'])} {count})"

    def builtin(self, scalar: Type, lanes: int, depth: int) -> str:
        name, arity = self.out.pick([
            ("abs", 1), ("countLeadingZeros", 1), ("countOneBits", 1), ("countTrailingZeros", 1),
            ("firstLeadingBit", 1), ("firstTrailingBit", 1), ("reverseBits", 1), ("~", 1),
            ("max", 2), ("min", 2)] + [("clamp", 3)] * (not self.constant)
            + [("-", 1), ("sign", 1)] * (scalar == I32))
        return f"({name}({', '.join(self.value(scalar, lanes, depth) for _ in range(arity))}))"

    def bit_field(self, scalar: Type, lanes: int, depth: int) -> str:
        name, arity = self.out.pick([("extractBits", 1), ("insertBits", 2)])
        arguments = [self.value(scalar, lanes, depth) for _ in range(arity)]
        arguments += [f"{self.leaf(U32)} % {17 if self.constant else 40}" for _ in range(2)]
        return f"{name}({', '.join(arguments)})"

    def conversion(self, scalar: Type, lanes: int, depth: int) -> str:
        type, other = vector_of(scalar, lanes), I32 if scalar == U32 else U32
        return self.out.either(lambda: f"{type}({self.value(other, lanes, depth)})",
                               lambda: f"bitcast<{type}>({self.value(other, lanes, depth)})",
                               lambda: f"{type}({self.condition(depth, lanes)})")

    def choice(self, scalar: Type, lanes: int, depth: int) -> str:
        return (f"select({self.value(scalar, lanes, depth)}, {self.value(scalar, lanes, depth)}, "
                f"{self.condition(depth, self.out.pick([1, lanes]))})")

    def from_vector(self, scalar: Type, lanes: int, depth: int) -> str:
        width = self.out.pick([2, 3, 4])
        vector = self.value(scalar, width, depth)
        if lanes == 1 and width == 4 and self.out.one_in(2):
            packing = f"pack4x{'I' if scalar == I32 else 'U'}8{self.out.pick(['', 'Clamp'])}"
            return f"{scalar}({packing}({vector}))"
        if lanes == 1 and self.out.one_in(2):
            return self.out.either(lambda: f"dot({vector}, {self.value(scalar, width, depth)})",
                                   lambda: f"{vector}[{self.leaf(U32)} % {width}]")
        return f"{vector}.{''.join(self.out.pick('xyzw'[:width]) for _ in range(lanes))}"
