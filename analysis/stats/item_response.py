"""A two-parameter logistic model of which side respondents take on each item."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import scipy
from numpy.typing import ArrayLike

from urne.analysis.stats.arrays import Floats, binary, numbers
from urne.analysis.stats.resampling import ratio
from urne.analysis.stats.result import Undefined

GRID = np.linspace(-4, 4, 81)
"""The values of the trait over which its standard normal prior is summed."""
ITEM_PRIOR_SD = 5.0
"""Weak, but it keeps an item finite if it divides the respondents perfectly."""

_LOG_PRIOR = -(GRID**2) / 2 - np.logaddexp.reduce(-(GRID**2) / 2)


class Scores(NamedTuple):
    """One entry for each respondent."""

    theta: Floats
    """The posterior mean."""
    se: Floats
    """The posterior SD."""
    fit: Floats
    """The standardised log-likelihood l_z. It is negative if answers fit no place on the axis."""


@dataclass(frozen=True, eq=False)
class ItemResponse:
    slopes: Floats
    intercepts: Floats

    def logits(self, theta: Floats) -> Floats:
        return np.outer(theta, self.slopes) + self.intercepts

    def log_joint(self, yes: Floats, no: Floats) -> Floats:
        """The log probability of each respondent's answers jointly with each point of the grid."""
        logits = self.logits(GRID).T
        return np.asarray(
            yes @ scipy.special.log_expit(logits)
            + no @ scipy.special.log_expit(-logits)
            + _LOG_PRIOR
        )

    def score(self, sides: ArrayLike) -> Scores:
        """Expected a posteriori (EAP) scores of (respondent, item) sides."""
        yes, no = _split(sides)
        posterior = scipy.special.softmax(self.log_joint(yes, no), axis=1)
        theta = posterior @ GRID
        se = np.sqrt(np.sum(posterior * (GRID - theta[:, None]) ** 2, axis=1))
        logits = self.logits(theta)
        p, taken = scipy.special.expit(logits), yes + no
        residual = np.sum((yes - taken * p) * logits, axis=1)
        variance = np.sum(taken * p * (1 - p) * logits**2, axis=1)
        return Scores(theta, se, ratio(residual, np.sqrt(variance)))


def fit_item_response(sides: ArrayLike, slopes: ArrayLike) -> ItemResponse:
    """Fit a 2PL model by marginal maximum likelihood (Bock and Aitkin 1981), with weak priors.

    `sides` is (respondent, item): 1, 0, or NaN for neither. The starting `slopes` orient the trait.

    >>> sides = [[0, 0], [0, 1], [1, 1]]
    >>> fit_item_response(sides, [1, 1]).score(sides).theta.argsort().tolist()
    [0, 1, 2]
    """
    yes, no = _split(sides)
    taken = yes + no

    def loss(parameters: Floats) -> tuple[float, Floats]:
        model = ItemResponse(*parameters.reshape(2, -1))
        joint = model.log_joint(yes, no)
        marginal = scipy.special.logsumexp(joint, axis=1, keepdims=True)
        posterior = np.exp(joint - marginal).T
        residual = posterior @ yes - (posterior @ taken) * scipy.special.expit(model.logits(GRID))
        gradient = np.concatenate([GRID @ residual, residual.sum(axis=0)])
        penalty = parameters / ITEM_PRIOR_SD**2
        return parameters @ penalty / 2 - marginal.sum(), penalty - gradient

    start = np.concatenate([numbers(slopes, 1), np.zeros(yes.shape[1])])
    found = scipy.optimize.minimize(loss, start, jac=True, method="L-BFGS-B")
    if not found.success:
        raise Undefined("The item-response model did not converge.")
    return ItemResponse(*found.x.reshape(2, -1))


def _split(sides: ArrayLike) -> tuple[Floats, Floats]:
    rows = binary(sides, 2)
    return (rows == 1).astype(np.float64), (rows == 0).astype(np.float64)
