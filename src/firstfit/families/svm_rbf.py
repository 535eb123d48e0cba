"""The SVM with the kernel exp(-gamma |x - y|²)."""

from firstfit.families.parameters import RADIAL, cost_of_errors, decades
from firstfit.families.svm_kernel import KernelSvm


class RadialSvm(KernelSvm):
    name = "svm_rbf"
    title = "radial SVM"
    method = "a support vector machine with a radial kernel"
    kind = "rbf"
    parameters = (cost_of_errors(decades(-2, 3)), *RADIAL)


FAMILY = RadialSvm()
