"""Kernel ridge regression with the kernel (gamma x·y + coef0)^degree."""

from firstfit.families.kernel_ridge import ALPHA, KernelRidge
from firstfit.families.parameters import POLYNOMIAL


class PolynomialKernelRidge(KernelRidge):
    name = "kernel_ridge_poly"
    title = "polynomial kernel ridge"
    method = "kernel ridge regression with a polynomial kernel, on the standardized target"
    kind = "poly"
    parameters = (ALPHA, *POLYNOMIAL)


FAMILY = PolynomialKernelRidge()
