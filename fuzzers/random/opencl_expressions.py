"""Random OpenCL C expressions of integer type, with no side effect or undefined behaviour."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from program import Writer, edgy_number

SCALAR_NAMES = {8: "char", 16: "short", 32: "int", 64: "long"}


@dataclass(frozen=True)
class Type:
    bits: int
    signed: bool
    lanes: int = 1

    def __str__(self) -> str:
        lanes = self.lanes if self.lanes > 1 else ""
        return f"{'' if self.signed else 'u'}{SCALAR_NAMES[self.bits]}{lanes}"

    @property
    def scalar(self) -> "Type":
        return replace(self, lanes=1)

    @property
    def size(self) -> int:
        return self.bits // 8 * (4 if self.lanes == 3 else self.lanes)


UINT, ULONG = Type(32, signed=False), Type(64, signed=False)
SCALARS = [Type(bits, signed) for bits in SCALAR_NAMES for signed in (False, True)]
VECTORS = [replace(scalar, lanes=lanes) for scalar in SCALARS for lanes in (2, 3, 4, 8)
           if scalar.bits * lanes <= 256]
ROUNDINGS = ["", "_rte", "_rtz", "_rtp", "_rtn"]


def convert(text: str, to: Type) -> str:
    return f"convert_{to}({text})" if to.lanes > 1 else f"(({to}){text})"


class Expressions:
    def __init__(self, out: Writer, leaf: Callable[[Type], str]) -> None:
        """`leaf` gives a scalar of the type that it is asked for."""
        self.out = out
        self.leaf = leaf

    def literal(self, type: Type) -> str:
        return f"(({type}){edgy_number(self.out.chance, type.bits):#x}UL)"

    def value(self, type: Type, depth: int) -> str:
        if depth == 0:
            if type.lanes == 1:
                return self.leaf(type)
            count = self.out.pick([1, type.lanes])
            return f"(({type})({', '.join(self.leaf(type.scalar) for _ in range(count))}))"
        makers = [self.arithmetic, self.arithmetic, self.division, self.builtin, self.comparison,
                  self.conversion, self.choice, self.swizzle]
        if type.lanes == 1:
            makers += [self.widening, self.narrowing, self.narrowing, self.unary,
                       self.through_float]
        return self.out.pick(makers)(type, depth - 1)

    def condition(self, depth: int) -> str:
        if depth > 1 and self.out.one_in(3):
            operator = self.out.pick(["&&", "||", "&& !"])
            return f"({self.condition(depth - 1)} {operator} {self.condition(depth - 1)})"
        return f"({self.value(self.out.pick(SCALARS), depth)} & {self.out.pick([1, 2, 3, 64])})"

    def arithmetic(self, type: Type, depth: int) -> str:
        operator = self.out.pick(["+", "-", "*", "&", "|", "^", "<<", ">>"])
        left, right = self.value(type, depth), self.value(type, depth)
        if operator in ("&", "|", "^", ">>"):
            return convert(f"({left} {operator} {right})", type)
        # Only unsigned numbers may overflow, and a narrow scalar would be promoted to int.
        wide = replace(type, signed=False, bits=max(type.bits, 32 if type.lanes == 1 else 8))
        return convert(f"({convert(left, wide)} {operator} {convert(right, wide)})", type)

    def narrower_than(self, bits: int) -> Type:
        return self.out.pick([scalar for scalar in SCALARS if scalar.bits < bits])

    def widening(self, type: Type, depth: int) -> str:
        """Signed arithmetic that cannot overflow, in a type wider than its operands."""
        wide = Type(self.out.pick([32, 64]), signed=True)
        left = self.value(Type(wide.bits // 2, signed=True), depth)
        right = self.value(self.narrower_than(wide.bits), depth)
        result = f"(({wide}){left} {self.out.pick('+-*')} {right})"
        after = self.out.pick(["", "", " >> 1", " >> 31", " / 3", " % 5", " < 0", " > 0x7fffffff"])
        return convert(f"({result}{after})", type)

    def extended(self, depth: int) -> str:
        """64 bits that are worked out from narrower values, as an index is."""
        wide = Type(64, signed=self.out.one_in(2))
        if depth == 0:
            return convert(self.leaf(self.narrower_than(64)), wide)
        left, count = self.extended(depth - 1), self.out.pick([1, 5, 31, 32, 40])
        return convert(self.out.either(
            lambda: f"({left} {self.out.pick(['>>', '>>', '/', '%', '&'])} {count})",
            lambda: f"((ulong){left} {self.out.pick(['<<', '*', '-'])} {count})",
            lambda: f"((ulong){left} {self.out.pick('+-*&|')} {self.extended(0)})",
            lambda: f"{self.out.pick(['min', 'max'])}(({wide}){left}, ({wide}){self.extended(0)})"),
            wide)

    def narrowing(self, type: Type, depth: int) -> str:
        """A compiler may do this in 32 bits, where that gives the same result."""
        if self.out.one_in(3):
            operator = self.out.pick(["<", ">=", "=="])
            return convert(f"({self.extended(depth)} {operator} {self.extended(0)})", type)
        return convert(self.extended(depth + 1), type)

    def unary(self, type: Type, depth: int) -> str:
        operand = self.out.pick(SCALARS)
        operators = ["~", "!", "(bool)"] + ["-"] * (not operand.signed or operand.bits < 32)
        return convert(f"({self.out.pick(operators)}{self.value(operand, depth)})", type)

    def through_float(self, type: Type, depth: int) -> str:
        """Both conversions round in a set way, and the product is exact."""
        number = self.value(self.narrower_than(64), depth)
        return (f"convert_{type}_sat{self.out.pick(ROUNDINGS)}((float){number} * "
                f"{self.out.pick(['0.25f', '-0.5f', '2.0f'])})")

    def divisor(self, type: Type, depth: int) -> str:
        """Neither 0 nor -1, though it may be negative."""
        return f"(({self.value(type, depth)} & ({type})(~1)) | ({type})2)"

    def division(self, type: Type, depth: int) -> str:
        operator = self.out.pick("/%")
        return convert(f"({self.value(type, depth)} {operator} {self.divisor(type, depth)})", type)

    def builtin(self, type: Type, depth: int) -> str:
        name, arity = self.out.pick([
            ("abs", 1), ("clz", 1), ("popcount", 1), ("abs_diff", 2), ("add_sat", 2), ("hadd", 2),
            ("max", 2), ("min", 2), ("mul_hi", 2), ("rhadd", 2), ("rotate", 2), ("sub_sat", 2),
            ("bitselect", 3), ("mad_sat", 3), ("select", 3)])
        arguments = [self.value(type, depth) for _ in range(arity)]
        if name.startswith("abs") and type.signed:  # Reference drivers overflow on the minimum.
            arguments = [convert(f"({argument} >> 2)", type) for argument in arguments]
        return convert(f"{name}({', '.join(arguments)})", type)

    def comparison(self, type: Type, depth: int) -> str:
        operand = replace(self.out.pick(SCALARS), lanes=type.lanes)
        operator = self.out.pick(["<", "<=", "==", "!=", ">", ">=", "&&", "||"])
        return convert(f"({self.value(operand, depth)} {operator} {self.value(operand, depth)})",
                       type)

    def conversion(self, type: Type, depth: int) -> str:
        same_size = [other for other in SCALARS + VECTORS
                     if other.size == type.size and other.lanes != 3]
        if same_size and type.lanes != 3 and self.out.one_in(2):
            return f"as_{type}({self.value(self.out.pick(same_size), depth)})"
        source = replace(self.out.pick(SCALARS), lanes=type.lanes)
        return f"convert_{type}{self.out.pick(['', '_sat'])}({self.value(source, depth)})"

    def choice(self, type: Type, depth: int) -> str:
        by_lane = type.lanes > 1 and self.out.one_in(2)
        test = self.value(type, depth) if by_lane else self.condition(depth)
        return convert(f"({test} ? {self.value(type, depth)} : {self.value(type, depth)})", type)

    def swizzle(self, type: Type, depth: int) -> str:
        source = replace(type, lanes=self.out.pick([2, 2, 3, 3, 4, 8]))
        vector = self.value(source, depth)
        if source.lanes == 2 * type.lanes:
            return f"({vector}).{self.out.pick(['lo', 'hi', 'even', 'odd'])}"
        if type.lanes in (2, 4, 8) and source.lanes != 3 and self.out.one_in(2):
            return f"shuffle({vector}, {self.value(replace(type, signed=False), depth)})"
        lanes = "".join(str(self.out.chance.randrange(source.lanes)) for _ in range(type.lanes))
        return f"({vector}).s{lanes}"
