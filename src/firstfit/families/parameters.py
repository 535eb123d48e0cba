"""Parameters and options that several families have in common."""

from firstfit.families.family import Option, Parameter


def decades(first: int, last: int) -> tuple[float, ...]:
    return tuple(float(f"1e{power}") for power in range(first, last + 1))


def cost_of_errors(default: tuple[float, ...], *, infinity_allowed: bool = False) -> Parameter:
    description = "The weight of training errors against the penalty."
    return Parameter("C", default, description, infinity_allowed=infinity_allowed)


def penalty(default: tuple[float, ...]) -> Parameter:
    return Parameter("alpha", default, "The weight of the penalty.", simpler="larger", zero_allowed=True)


def gamma(default: str) -> Parameter:
    return Parameter(
        "gamma",
        default,
        "The kernel's coefficient. `scale` is 1 / (columns × variance); `auto` is 0.1, 1 and 10 times that.",
        multiples_of_scale={"scale": (1,), "auto": (0.1, 1, 10)},
        shares_work=False,
    )


POLYNOMIAL = (
    gamma("scale"),
    Parameter("degree", (2, 3), "The polynomial's degree.", whole=True, shares_work=False),
    Parameter("coef0", (1,), "The constant in (gamma x·y + coef0)^degree.", zero_allowed=True, shares_work=False),
)
RADIAL = (gamma("auto"),)

KERNEL_METHOD = Option(
    "method",
    ("auto", "exact", "nystroem"),
    "`auto` is exact up to a stated number of rows and uses a Nyström approximation past it.",
)
