"""The published methods, as a methods paragraph names and cites them."""

from firstfit.inference.verdict import Method

WILSON = Method(
    "Wilson's score interval",
    "Wilson, E. B. (1927). Probable inference, the law of succession, and statistical inference. "
    "Journal of the American Statistical Association, 22, 209-212.",
)
PRICE_BONETT = Method(
    "the adjusted Wald interval for a mean of proportions",
    "Price, R. M., and Bonett, D. G. (2004). An improved confidence interval for a linear function of binomial "
    "proportions. Computational Statistics & Data Analysis, 45, 449-456.",
)
MCNEMAR = Method(
    "McNemar's exact test",
    "McNemar, Q. (1947). Note on the sampling error of the difference between correlated proportions or "
    "percentages. Psychometrika, 12, 153-157.",
)
BONETT_PRICE = Method(
    "the adjusted Wald test for paired proportions",
    "Bonett, D. G., and Price, R. M. (2012). Adjusted Wald confidence interval for a difference of binomial "
    "proportions based on paired data. Journal of Educational and Behavioral Statistics, 37, 479-488.",
)
_DELONG = (
    "DeLong, E. R., DeLong, D. M., and Clarke-Pearson, D. L. (1988). Comparing the areas under two or more "
    "correlated receiver operating characteristic curves: a nonparametric approach. Biometrics, 44, 837-845."
)
DELONG_INTERVAL = Method("a score interval based on DeLong's variance", _DELONG)
DELONG_TEST = Method("DeLong's test with a small-sample adjustment", _DELONG)
_BOOTSTRAP = "Efron, B., and Tibshirani, R. J. (1993). An Introduction to the Bootstrap. Chapman & Hall."
BOOTSTRAP_INTERVAL = Method("the studentized bootstrap, widened to Student's interval where that is wider", _BOOTSTRAP)
BOOTSTRAP_TEST = Method("the more cautious of a paired t-test and its studentized bootstrap", _BOOTSTRAP)
HOLM = Method(
    "Holm's method",
    "Holm, S. (1979). A simple sequentially rejective multiple test procedure. "
    "Scandinavian Journal of Statistics, 6, 65-70.",
)
