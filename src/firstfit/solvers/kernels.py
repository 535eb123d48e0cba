"""Kernels, and sums of kernel values weighted by coefficients. All in float64."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from firstfit.arrays import Floats

Kind = Literal["linear", "poly", "rbf"]

# A tile of this many rows by this many points stays in the processor's cache between passes.
_TILE_ROWS = 128
_TILE_POINTS = 512


@dataclass(frozen=True)
class Kernel:
    """linear: x·y. poly: (gamma x·y + coef0)^degree. rbf: exp(-gamma |x - y|²)."""

    kind: Kind
    gamma: float = 1.0
    degree: int = 1
    coef0: float = 0.0

    @classmethod
    def of(cls, kind: Kind, setting: Mapping[str, float]) -> Self:
        """The kernel of a grid's setting, whose other keys are ignored."""
        gamma, degree, coef0 = setting.get("gamma", 1), setting.get("degree", 1), setting.get("coef0", 0)
        return cls(kind, float(gamma), int(degree), float(coef0))

    def to_array(self) -> Floats:
        return np.array([self.gamma, self.degree, self.coef0])

    @classmethod
    def from_array(cls, kind: Kind, stored: Floats) -> Self:
        return cls(kind, float(stored[0]), int(stored[1]), float(stored[2]))

    def matrix(self, a: Floats, b: Floats) -> Floats:
        """(rows of a, rows of b)."""
        origin = self.origin(b)
        products = self.left(a, origin) @ self.right(b, origin).T
        return self.finish(products, out=products if self.kind == "rbf" else np.empty_like(products))

    def diagonal(self, a: Floats) -> Floats:
        if self.kind == "rbf":
            return np.ones(len(a))
        return (self.gamma * _squared_lengths(a) + self.coef0) ** self.degree

    def origin(self, points: Floats) -> Floats:
        """Distances are measured from amid the points, or a column's offset would cancel their digits."""
        return points.mean(axis=0) if self.kind == "rbf" and len(points) else np.zeros(points.shape[1])

    def left(self, a: Floats, origin: Floats) -> Floats:
        """`left(a) @ right(b).T` holds x·y or, for rbf, -|x - y|², whatever the kernel's parameters."""
        if self.kind != "rbf":
            return a
        a = a - origin
        return np.column_stack([a, _squared_lengths(a), np.ones(len(a))])

    def right(self, b: Floats, origin: Floats) -> Floats:
        if self.kind != "rbf":
            return b
        b = b - origin
        return np.column_stack([2 * b, -np.ones(len(b)), -_squared_lengths(b)])

    def finish(self, products: Floats, out: Floats) -> Floats:
        """Kernel values from `left @ right.T`. Only for rbf may `out` be `products` itself."""
        np.multiply(products, self.gamma, out=out)
        if self.kind == "rbf":
            return np.exp(out, out=out)
        out += self.coef0
        if self.degree == 2:
            out *= out
        elif self.degree > 2:  # Repeated products are many times quicker than a general power.
            base = out.copy()
            for _ in range(self.degree - 1):
                out *= base
        return out


def settings_by_kernel(kernels: Sequence[Kernel]) -> dict[Kernel, list[int]]:
    """The positions at which each distinct kernel occurs."""
    positions: dict[Kernel, list[int]] = {}
    for position, kernel in enumerate(kernels):
        positions.setdefault(kernel, []).append(position)
    return positions


def kernel_sums(x: Floats, points: Floats, kernels: Sequence[Kernel], coefficients: Floats) -> Floats:
    """`kernels[s].matrix(x, points) @ coefficients[s]` for each s, in small tiles.

    The kernels are of one kind and share their products; equal ones share their values too.
    `coefficients` is (settings, ..., points), and the result (settings, ..., rows of x).
    """
    each = math.prod(coefficients.shape[1:-1])
    groups = settings_by_kernel(kernels)
    weights = [coefficients[places].reshape(len(places) * each, len(points)) for places in groups.values()]
    totals = [np.zeros((len(own), len(x))) for own in weights]
    scratch = np.empty(_TILE_ROWS * _TILE_POINTS)
    for rows, columns, products in _product_tiles(kernels[0], x, points):
        values = scratch[: products.size].reshape(products.shape)
        for kernel, own, total in zip(groups, weights, totals, strict=True):
            total[:, rows] += own[:, columns] @ kernel.finish(products, out=values).T
    sums = np.empty((*coefficients.shape[:-1], len(x)))
    for places, total in zip(groups.values(), totals, strict=True):
        sums[places] = total.reshape(len(places), *sums.shape[1:])
    return sums


def _product_tiles(kernel: Kernel, x: Floats, points: Floats) -> Iterator[tuple[slice, slice, Floats]]:
    """Tiles of what `Kernel.finish` takes, with their rows and points. Each overwrites the last."""
    origin = kernel.origin(points)
    right = kernel.right(points, origin)
    scratch = np.empty(_TILE_ROWS * _TILE_POINTS)
    for rows in blocks(len(x), _TILE_ROWS):
        left = kernel.left(x[rows], origin)
        for columns in blocks(len(points), _TILE_POINTS):
            part = right[columns]
            tile = scratch[: len(left) * len(part)].reshape(len(left), len(part))
            yield rows, columns, np.matmul(left, part.T, out=tile)


def blocks(count: int, size: int) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def _squared_lengths(a: Floats) -> Floats:
    return np.einsum("ij,ij->i", a, a)
