"""Number types beyond fractions. Each adds, multiplies and divides, with its own kind and with ints."""

from abc import ABC, abstractmethod
from typing import Any, Self

from flint import fmpq, fmpq_poly, fmpz_mpoly


class _Number(ABC):
    """Subtraction, division and powers, from the four operations that a subclass defines."""

    __slots__ = ()

    @abstractmethod
    def __add__(self, other: Any) -> Self: ...

    @abstractmethod
    def __mul__(self, other: Any) -> Self: ...

    @abstractmethod
    def __bool__(self) -> bool: ...

    @abstractmethod
    def inverse(self) -> Self: ...

    def __radd__(self, other: Any) -> Self:
        return self.__add__(other)

    def __rmul__(self, other: Any) -> Self:
        return self.__mul__(other)

    def __neg__(self) -> Self:
        return self * -1

    def __sub__(self, other: Any) -> Self:
        return self.__add__(-other)

    def __rsub__(self, other: Any) -> Self:
        return (-self).__add__(other)

    def __truediv__(self, other: Any) -> Self:
        return self * (other.inverse() if isinstance(other, _Number) else 1 / fmpq(other))

    def __rtruediv__(self, other: Any) -> Self:
        return self.inverse().__mul__(other)

    def __eq__(self, other: object) -> bool:
        return not self - other

    def __pow__(self, power: int) -> Self:
        if power <= 0:
            return self.inverse() ** -power if power else self * 0 + 1
        return self if power == 1 else (self * self) ** (power // 2) * (self if power % 2 else 1)


class Formula(_Number):
    """A quotient of integer polynomials in lowest terms, whose denominator leads with a positive term."""

    __slots__ = ("denominator", "numerator")

    def __init__(self, numerator: fmpz_mpoly, denominator: fmpz_mpoly) -> None:
        self.numerator, self.denominator = numerator, denominator

    @classmethod
    def reduced(cls, numerator: fmpz_mpoly, denominator: fmpz_mpoly) -> Self:
        if not denominator:
            raise ZeroDivisionError
        common = numerator.gcd(denominator)
        if denominator.leading_coefficient() < 0:
            common = -common
        return cls(numerator / common, denominator / common)

    def __add__(self, other: Any) -> Self:
        above, below = other.numerator, other.denominator
        if self.denominator == below:
            return self.reduced(self.numerator + above, self.denominator)
        common = self.denominator.gcd(below + self.denominator * 0)
        rest = self.denominator / common
        total = self.reduced(self.numerator * (below / common) + above * rest, common)
        return type(self)(total.numerator, total.denominator * rest * (below / common))

    def __mul__(self, other: Any) -> Self:
        zero = self.denominator * 0
        one, two = (
            self.reduced(self.numerator, zero + other.denominator),
            self.reduced(zero + other.numerator, self.denominator),
        )
        return type(self)(one.numerator * two.numerator, one.denominator * two.denominator)

    def __neg__(self) -> Self:
        return type(self)(-self.numerator, self.denominator)

    def __bool__(self) -> bool:
        return bool(self.numerator)

    def inverse(self) -> Self:
        if not self:
            raise ZeroDivisionError
        sign = -1 if self.numerator.leading_coefficient() < 0 else 1
        return type(self)(sign * self.denominator, sign * self.numerator)

    def derivative(self, variable: int) -> Self:
        above, below = self.numerator, self.denominator
        return self.reduced(above.derivative(variable) * below - above * below.derivative(variable), below * below)


class Dual(_Number):
    """A value with its gradient. The coefficients of ``slopes`` are the partial derivatives."""

    __slots__ = ("slopes", "value")

    def __init__(self, value: fmpq, slopes: fmpq_poly) -> None:
        self.value, self.slopes = value, slopes

    def __add__(self, other: Any) -> Self:
        if isinstance(other, Dual):
            return type(self)(self.value + other.value, self.slopes + other.slopes)
        return type(self)(self.value + other, self.slopes)

    def __mul__(self, other: Any) -> Self:
        if isinstance(other, Dual):
            return type(self)(self.value * other.value, self.slopes * other.value + other.slopes * self.value)
        return type(self)(self.value * other, self.slopes * other)

    def __neg__(self) -> Self:
        return type(self)(-self.value, -self.slopes)

    def __bool__(self) -> bool:
        return bool(self.value or self.slopes)

    def inverse(self) -> Self:
        return type(self)(1 / self.value, self.slopes / -(self.value**2))


class Surd(_Number):
    """A polynomial in one algebraic number, kept reduced by that number's minimal polynomial."""

    __slots__ = ("minimal", "polynomial")

    def __init__(self, polynomial: fmpq_poly, minimal: fmpq_poly) -> None:
        self.polynomial, self.minimal = polynomial % minimal, minimal

    def __add__(self, other: Any) -> Self:
        return type(self)(self.polynomial + (other.polynomial if isinstance(other, Surd) else other), self.minimal)

    def __mul__(self, other: Any) -> Self:
        return type(self)(self.polynomial * (other.polynomial if isinstance(other, Surd) else other), self.minimal)

    def __bool__(self) -> bool:
        return bool(self.polynomial)

    def inverse(self) -> Self:
        if not self:
            raise ZeroDivisionError
        return type(self)(self.polynomial.xgcd(self.minimal)[1], self.minimal)
