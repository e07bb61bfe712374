"""Statistics as functions from arrays to typed results. Nothing here knows of politics.

NaN in an input means no answer. Data that cannot support a statistic raises `Undefined`, and a
malformed call raises ValueError. With a given seed, no result depends on the order of rows.
In the examples, `rng` is a numpy Generator. docs/methods.md gives the references in full.
scipy is imported as a whole, so that its parts load on first use and not in every command.
"""

from urne.analysis.stats.bootstrap import bootstrap_centroid, bootstrap_means
from urne.analysis.stats.centroids import Displacement, displacement
from urne.analysis.stats.contingency import accuracy_and_kappa, chi_square, cochran_q
from urne.analysis.stats.convergence import (
    agreement_matrix,
    convergence_by_pairs,
    convergence_by_respondents,
    pair_agreements,
)
from urne.analysis.stats.correlation import linear_trend, spearman
from urne.analysis.stats.error_rates import (
    anova_power,
    benjamini_hochberg,
    correlation_power,
    sign_test_power,
    two_group_power,
)
from urne.analysis.stats.gradient import gradient_difference
from urne.analysis.stats.groups import mann_whitney, mean_difference, permutation_f
from urne.analysis.stats.item_response import fit_item_response
from urne.analysis.stats.lean import Lean, LeanModel
from urne.analysis.stats.logistic import FactorEffects, logistic_model
from urne.analysis.stats.means import mean_interval, mean_tests, paired_lead
from urne.analysis.stats.paired import paired_t, sign_test, wilcoxon
from urne.analysis.stats.proportions import binomial, fisher_exact, mcnemar
from urne.analysis.stats.result import Estimate, Result, Undefined
from urne.analysis.stats.shift import studentised_shift
from urne.analysis.stats.sign_flips import profile_difference, sign_flip
from urne.analysis.stats.space import Space, fit_space, silhouette

__all__ = [
    "Displacement",
    "Estimate",
    "FactorEffects",
    "Lean",
    "LeanModel",
    "Result",
    "Space",
    "Undefined",
    "accuracy_and_kappa",
    "agreement_matrix",
    "anova_power",
    "benjamini_hochberg",
    "binomial",
    "bootstrap_centroid",
    "bootstrap_means",
    "chi_square",
    "cochran_q",
    "convergence_by_pairs",
    "convergence_by_respondents",
    "correlation_power",
    "displacement",
    "fisher_exact",
    "fit_item_response",
    "fit_space",
    "gradient_difference",
    "linear_trend",
    "logistic_model",
    "mann_whitney",
    "mcnemar",
    "mean_difference",
    "mean_interval",
    "mean_tests",
    "pair_agreements",
    "paired_lead",
    "paired_t",
    "permutation_f",
    "profile_difference",
    "sign_flip",
    "sign_test",
    "sign_test_power",
    "silhouette",
    "spearman",
    "studentised_shift",
    "two_group_power",
    "wilcoxon",
]
