"""Writing exact values. SymPy's own printers fail on long numbers, and take minutes on long formulas."""

from typing import Any

from sympy import CRootOf, Expr, Mul, S, Subs, sstr

from exactboard.values.numerals import integer_text


class Notation:
    """SymPy syntax. A subclass changes the pieces to write another language."""

    plus, minus, negative, times, infinity = " + ", " - ", "-", "*", "oo"
    stacks_fractions = False

    def integer(self, number: int) -> str:
        return integer_text(number)

    def symbol(self, name: str) -> str:
        return name

    def group(self, text: str) -> str:
        return f"({text})"

    def quotient(self, above: list[str], below: list[str]) -> str:
        return self.times.join(above) + "/" + (below[0] if len(below) == 1 else self.group(self.times.join(below)))

    def power(self, base: str, exponent: str) -> str:
        return f"{base}**{exponent}"

    def call(self, function: str, *arguments: str) -> str:
        return f"{function}({', '.join(arguments)})"

    def write(self, value: Expr) -> str:
        """The value in full."""
        (is_negative, first), *others = map(self._signed, _ordered_terms(value) if value.is_Add else [value])
        return (
            self.negative * is_negative
            + first
            + "".join((self.minus if sign else self.plus) + text for sign, text in others)
        )

    def _signed(self, term: Expr) -> tuple[bool, str]:
        """Whether a term is negative, and its size."""
        if term is S.Infinity or term is S.NegativeInfinity:
            return term is S.NegativeInfinity, self.infinity
        coefficient = S.One
        above: list[tuple[Expr, Expr]] = []
        below: list[tuple[Expr, Expr]] = []
        for factor in Mul.make_args(term):
            if factor.is_Rational:
                coefficient = factor if coefficient is S.One else coefficient * factor
            else:
                base, power = factor.args if factor.is_Pow else (factor, S.One)
                is_divisor = power.is_Rational and power.p < 0
                (below if is_divisor else above).append((base, -power if is_divisor else power))
        is_fraction = bool(below) or coefficient.q != 1
        top = self._factors(abs(coefficient.p), above, is_fraction) or [self.integer(1)]
        text = self.quotient(top, self._factors(coefficient.q, below, True)) if is_fraction else self.times.join(top)
        return coefficient.p < 0, text

    def _factors(self, number: int, powers: list[tuple[Expr, Expr]], in_fraction: bool) -> list[str]:
        if self.stacks_fractions and in_fraction and number == 1 and len(powers) == 1 and powers[0][1] is S.One:
            return [self.write(powers[0][0]) if powers[0][0].is_Add else self._operand(powers[0][0])]
        powers.sort(
            key=lambda pair: (
                (0, pair[0].name) if pair[0].is_Symbol else (len(pair[0].args) if pair[0].is_Add else 0, "")
            )
        )
        return ([self.integer(number)] if number != 1 else []) + [self._raised(*pair) for pair in powers]

    def _raised(self, base: Expr, power: Expr) -> str:
        if power is S.Half:
            return self.call("sqrt", self.write(base))
        return self._operand(base) if power is S.One else self.power(self._operand(base), self._operand(power))

    def _operand(self, value: Expr) -> str:
        if value.is_Symbol:
            return self.symbol(value.name)
        if value.is_Integer and value.p >= 0:
            return self.integer(value.p)
        if value.is_Add or value.is_Mul or value.is_Pow or value.is_Rational:
            return self.group(self.write(value))
        if isinstance(value, CRootOf):
            return self.call("CRootOf", self.write(value.expr), self.integer(value.index))
        if isinstance(value, Subs):
            return self.call("Subs", *map(self.write, (value.expr, value.variables[0], value.point[0])))
        return self.symbol(sstr(value))


def _ordered_terms(total: Expr) -> list[Expr]:
    """Highest powers first, by the names of the symbols; but 1 - p, not -p + 1."""

    def order(term: Expr) -> list[Any]:
        powers = [factor.as_base_exp() for factor in Mul.make_args(term) if not factor.is_Rational]
        named = sorted((base.name, -int(power)) for base, power in powers if base.is_Symbol and power.is_Integer)
        return [*named, ("\U0010ffff", len(powers) - len(named))]

    terms = sorted(total.args, key=order)
    if len(terms) == 2 and terms[0].as_coeff_Mul()[0] < 0 < terms[1].as_coeff_Mul()[0]:
        terms.reverse()
    return terms


exact_text = Notation().write
