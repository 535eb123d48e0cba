import numpy as np
from sklearn.svm import SVC

from firstfit.solvers.svm_planes import solve_planes


def test_a_problem_on_which_mehrotras_steps_cycle_is_solved():
    random = np.random.default_rng(4416)
    rows, columns, rare = random.integers(20, 400), random.integers(1, 12), random.integers(1, 9)
    x, y = random.standard_t(4, size=(rows, columns)), np.where(np.arange(rows) < rare, -1.0, 1.0)
    x[:rare] += random.uniform(0, 2)

    def objective(plane, intercept):
        return plane @ plane / 2 + 100 * np.maximum(1 - y * (x @ plane + intercept), 0).sum()

    planes, solutions = solve_planes(x, y, np.array([100.0]))
    peer = SVC(kernel="linear", C=100, tol=1e-6).fit(x, y)
    assert solutions.converged.all()
    assert 0.99 < objective(planes[0], solutions.intercepts[0]) / objective(peer.coef_[0], peer.intercept_[0]) <= 1
