"""The SVM with the kernel (gamma x·y + coef0)^degree."""

from firstfit.families.parameters import POLYNOMIAL, cost_of_errors, decades
from firstfit.families.svm_kernel import KernelSvm


class PolynomialSvm(KernelSvm):
    name = "svm_poly"
    title = "polynomial SVM"
    method = "a support vector machine with a polynomial kernel"
    kind = "poly"
    parameters = (cost_of_errors(decades(-2, 2)), *POLYNOMIAL)


FAMILY = PolynomialSvm()
