"""Which groups' sums can be published together without giving away those of a few persons."""

import numpy as np
import scipy
from numpy.typing import NDArray

FEWEST = 5
"""No sum over fewer persons may be had."""

_ROUNDING = 1e-6


def solvable(
    memberships: NDArray[np.int64], answered: NDArray[np.bool_], n_public: int
) -> NDArray[np.bool_]:
    """For each group, whether it must be withheld.

    `memberships` is shaped (person, attribute). It holds the number of the person's group, or -1
    for none. `answered` is shaped (person, item). The first `n_public` groups are shown in any
    case, and of the others those with low numbers are kept first.

    If some combination of the shown sums rests on k persons alone, their leverages in a regression
    on the shown groups add up to at least 1. So a group is withheld if, on some item, it would
    raise anyone's leverage to 1 / (FEWEST - 1).

    Here a region is two towns and one more person:

    >>> regions, towns = [0] * 21 + [1] * 20, [2] * 12 + [3] * 8 + [-1] * 21
    >>> solvable(np.column_stack([regions, towns]), np.ones((41, 1), bool), 0).tolist()
    [False, False, False, True]
    """
    # Persons who are in the same groups have the same leverage.
    cells, cell_of = np.unique(memberships, axis=0, return_inverse=True)
    rows, columns = np.nonzero(cells >= 0)
    design = scipy.sparse.csr_array((np.ones(rows.size), (rows, cells[rows, columns])))
    design.resize(len(cells), memberships.max() + 1)
    withheld = np.zeros(design.shape[1], dtype=bool)
    for given in answered.T:
        counts = np.bincount(cell_of.ravel()[given], minlength=len(cells))
        products = (design.T @ design.multiply(counts[:, None])).toarray()
        few = design[(counts > 0) & (counts < FEWEST)]
        # Gram and Schmidt's method. A row holds the coefficients of one orthonormal combination.
        basis, leverages = np.zeros_like(products), np.zeros(few.shape[0])
        for group in np.flatnonzero(~withheld):
            new = -(basis[:group] @ products[group]) @ basis[:group]
            new[group] = 1
            length = new @ products @ new
            if length < _ROUNDING:
                continue
            raised = leverages + (few @ new) ** 2 / length
            if group >= n_public and np.any(raised > 1 / (FEWEST - 1) - _ROUNDING):
                withheld[group] = True
            else:
                basis[group], leverages = new / np.sqrt(length), raised
    return withheld
