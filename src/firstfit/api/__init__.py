"""The Python interface: scikit-learn estimators, and finished studies."""
