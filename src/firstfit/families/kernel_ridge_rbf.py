"""Kernel ridge regression with the kernel exp(-gamma |x - y|²)."""

from firstfit.families.kernel_ridge import ALPHA, KernelRidge
from firstfit.families.parameters import RADIAL


class RadialKernelRidge(KernelRidge):
    name = "kernel_ridge_rbf"
    title = "radial kernel ridge"
    method = "kernel ridge regression with a radial kernel, on the standardized target"
    kind = "rbf"
    parameters = (ALPHA, *RADIAL)


FAMILY = RadialKernelRidge()
