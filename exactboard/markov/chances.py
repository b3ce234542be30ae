"""What makes some expressions a probability distribution."""

from collections.abc import Mapping
from typing import Any

from sympy import Add, Expr, S

from exactboard.algebra.decimals import decimal_of
from exactboard.algebra.fields import RATIONALS, Field, Formulas
from exactboard.algebra.roots import compare
from exactboard.values.errors import InputError
from exactboard.values.notation import exact_text


def check_chances(chances: Mapping[Any, Expr], field: Field, noun: str, hint: str = "") -> None:
    """Refuse chances that are negative, or that do not sum to 1 whatever their symbols are."""
    elements = {key: field.element(chance) for key, chance in chances.items()}
    if isinstance(field, Formulas):
        chances = {key: field.expression(element) for key, element in elements.items()}
    numbers = {key: chance for key, chance in chances.items() if chance.is_Rational or not chance.free_symbols}
    for key, chance in numbers.items():
        if compare(chance, S.Zero) < 0:
            raise InputError(f"the chance of {noun} {key} is {exact_text(chance)}, which is negative")
    total = sum(elements.values(), field.zero)
    if total != field.one:
        if field is RATIONALS and abs(total - 1) * 10**12 < 1:
            hint = '; a float is read as the decimal that it prints as, so write a third as "1/3"'
        raise InputError(f"the chances sum to {_with_decimal(field.expression(total))}, not 1{hint}")
    if isinstance(field, Formulas) and len(numbers) < len(chances) and (fixed := Add(*numbers.values())) >= S.One:
        others = ", ".join(exact_text(chance) for key, chance in chances.items() if key not in numbers)
        raise InputError(
            f"the chances that are numbers already sum to {exact_text(fixed)}, so {others} cannot all be positive"
        )


def _with_decimal(value: Expr) -> str:
    decimal = None if value.is_Integer else decimal_of(value, 17)
    return exact_text(value) + (f" ({decimal})" if decimal else "")
