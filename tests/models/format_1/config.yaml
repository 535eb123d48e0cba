# What made the studies beside this file. Only their tables and models are kept.
datasets:
  grade:
    table: table.csv
    target: grade
    drop: [mass, ripe]
  ripe:
    table: table.csv
    target: ripe
    drop: [mass, grade, sown, soil, share, shaded]
    metric: balanced_error
    models: {logistic: {C: [.inf]}, knn: {k: [3]}, svm_rbf: {C: [1], method: nystroem}}
  mass:
    table: table.csv
    target: mass
    drop: [grade, ripe, sown]
