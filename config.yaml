# The default run: two textbook chapters. docs/configuration.md lists every key.
#
# For a table of your own, write a file like this and pass it with --configfile:
#
#   datasets:                  # replaces the datasets below
#     spam:
#       table: spam.csv        # relative to that file; or `builtin: breast_cancer`
#       target: spam           # the column to predict
#       validation: 0.25       # a share of the rows, or a second file

# Settles the splits and the generated points. 0 gives the books' own.
seed: 0

# The chapters are written whenever these four datasets are present, with the families below.
datasets:
  # Two classes in the plane, each a mixture of ten Gaussians.
  mixture:
    generator: {name: mixture, train: 200, validation: 2000}  # also: seed, spread
    scaling: standard  # fitted on training rows only; or minmax, none
    folds: 5           # cross-validation chooses each family's setting
    models:            # replaces the default families; a key left out keeps its default
      least_squares: {}
      logistic: {C: [.inf]}  # no penalty
      knn:
        k: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]
        ties: first_class  # the book's rule; by default the tied class with the nearest neighbour wins
      svm_linear: {C: [0.01, 1, 100, 1e4]}
      svm_poly: {C: [0.01, 1, 100, 1e4], gamma: [0.5], degree: [3], coef0: [1]}
      svm_rbf: {C: [0.01, 1, 100, 1e4], gamma: [0.5]}  # gamma may also be `scale` or `auto`

  # Two clouds that a line separates, for the widest margin.
  blobs_separable:
    generator: {name: blobs_separable, train: 200, spread: 0.5}
    scaling: none
    models:
      svm_linear: {C: [1]}

  # Two clouds that overlap, for the soft margin.
  blobs_overlapping:
    generator: {name: blobs_overlapping, train: 50, spread: 1}
    scaling: none
    models:
      svm_linear: {C: [0.01, 1, 100, 1e4]}

  # A noisy smooth function of one variable, for regression.
  curve:
    generator: {name: curve, train: 60, spread: 0.3}
    models:
      least_squares: {}
      ridge: {alpha: [0.001, 0.01, 0.1, 1, 10, 100, 1000]}
      knn: {k: [1, 2, 3, 5, 8, 15, 30]}
      kernel_ridge_poly: {alpha: [0.001, 0.1, 10], gamma: [1], degree: [1, 3, 7], coef0: [1]}
      kernel_ridge_rbf: {alpha: [0.001, 0.1, 10], gamma: auto}
