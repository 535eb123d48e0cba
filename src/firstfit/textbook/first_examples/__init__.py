"""The first chapter: linear classifiers and nearest neighbours."""
