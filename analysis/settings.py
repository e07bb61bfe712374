"""An analysis is a row of the seed `analyses`."""

from dataclasses import dataclass, fields
from typing import Literal, get_args, get_origin

from duckdb import DuckDBPyConnection

from urne.shared import UrneError


@dataclass(frozen=True)
class Settings:
    """The seed's YAML describes each field."""

    analysis: str
    only_source: str | None
    coding: Literal["stored", "parser"]
    agreement_fill: float | None
    pca_fill: float
    gradient_basis: Literal["members", "party_mean"]
    small_spearman: Literal["exact", "asymptotic"]
    heterogeneity_test: Literal["chi_squared", "cochran_q"]
    convergence_resamples: Literal["pairs", "respondents"]
    mcnemar_family: Literal["all", "below_one"]
    agreement_decimals: int | None
    drift_batch: str | None
    cohen_ddof: Literal[0, 1]
    eta_min_group: Literal[1, 2]
    ledger_column: Literal["published", "standard", None]

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if get_origin(field.type) is Literal and value not in get_args(field.type):
                choices = ", ".join(str(choice) for choice in get_args(field.type))
                raise _invalid(f"{self.analysis} has {field.name} = {value}", f"one of {choices}")
        if self.pca_fill is None:
            raise _invalid(f"{self.analysis} has no pca_fill", "a value from 0 to 100")


def analyses_in_force(connection: DuckDBPyConnection) -> list[Settings]:
    found = connection.execute(
        """
        select * from seeds.analyses
        where analysis in (select analysis from core.instruments)
        order by analysis
        """
    )
    columns = [column[0] for column in found.description]
    names = [field.name for field in fields(Settings)]
    if missing := [name for name in names if name not in columns]:
        raise _invalid(f"there is no column {', '.join(missing)}", "every column of urne's own")
    return [Settings(*(row[columns.index(name)] for name in names)) for row in found.fetchall()]


def _invalid(fault: str, remedy: str) -> UrneError:
    return UrneError(
        f"in the seed analyses.csv, {fault}.\n"
        f"The warehouse is unchanged. Give it {remedy}, then build again."
    )
