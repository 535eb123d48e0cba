"""The steps of the peer workflow: `steps.py STEP OUTPUT INPUT...`. Each imports only what it uses."""

import sys
from pathlib import Path

import numpy as np

AXIS = np.linspace(-3, 3, 121)


def generate(output: Path) -> None:
    random = np.random.RandomState(2022)
    centres = [mean + random.standard_normal((10, 2)) for mean in ([1, 0], [0, 1])]

    def points(count: int) -> np.ndarray:
        rows = [
            [*(centres[label][random.randint(10)] + np.sqrt(0.2) * random.standard_normal(2)), label]
            for label in (0, 1)
            for _ in range(count)
        ]
        return random.permutation(np.array(rows))

    np.savez(output, train=points(100), validation=points(1000))


def normalize(output: Path, data: Path) -> None:
    train, validation = np.load(data).values()
    mean, spread = [*train[:, :2].mean(axis=0), 0], [*train[:, :2].std(axis=0), 1]
    np.savez(output, train=(train - mean) / spread, validation=(validation - mean) / spread)


def fit(output: Path, data: Path) -> None:
    family, value = output.stem.split("-")
    if family == "knn":
        from sklearn.neighbors import KNeighborsClassifier

        model = KNeighborsClassifier(int(value))
    elif family == "least_squares":
        from sklearn.linear_model import RidgeClassifier

        model = RidgeClassifier(alpha=0)
    else:
        from sklearn.svm import SVC

        model = SVC(kernel=family.removeprefix("svm_"), C=float(value), gamma=0.5, coef0=1)
    train, validation = np.load(data).values()
    model.fit(train[:, :2], train[:, 2])
    errors = [1 - model.score(rows[:, :2], rows[:, 2]) for rows in (train, validation)]
    regions = model.predict(np.dstack(np.meshgrid(AXIS, AXIS)).reshape(-1, 2)).reshape(len(AXIS), -1)
    np.savez(output, errors=errors, regions=regions)


def score(output: Path, *fits: Path) -> None:
    lines = [",".join([*file.stem.split("-"), *map(str, np.load(file)["errors"])]) for file in fits]
    output.write_text("\n".join(["family,setting,train,validation", *lines]))


def draw(output: Path, data: Path, fitted: Path) -> None:
    from matplotlib.figure import Figure

    figure, train = Figure(), np.load(data)["train"]
    axes = figure.subplots()
    axes.contourf(AXIS, AXIS, np.load(fitted)["regions"], alpha=0.3)
    axes.scatter(train[:, 0], train[:, 1], c=train[:, 2])
    figure.savefig(output)


def report(output: Path, scores: Path, *figures: Path) -> None:
    images = "".join(f'<img src="figures/{figure.name}">' for figure in figures)
    output.write_text(f"<pre>{scores.read_text()}</pre>{images}")


if __name__ == "__main__":
    steps = {step.__name__: step for step in (generate, normalize, fit, score, draw, report)}
    steps[sys.argv[1]](*map(Path, sys.argv[2:]))
