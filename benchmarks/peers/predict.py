"""The script that `firstfit predict` replaces.

python -m benchmarks.peers.predict PIPELINE TABLE OUTPUT
"""

import sys

import joblib
import pandas as pd


def main(pipeline: str, table: str, output: str) -> None:
    model, x = joblib.load(pipeline), pd.read_csv(table)
    if hasattr(model, "predict_proba"):
        answers = pd.DataFrame(model.predict_proba(x), columns=model.classes_)
        answers["prediction"] = model.classes_[answers.to_numpy().argmax(axis=1)]
    else:
        answers = pd.DataFrame({"prediction": model.predict(x)})
    answers.to_csv(output)


if __name__ == "__main__":
    main(*sys.argv[1:])
