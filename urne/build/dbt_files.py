"""Assembles the dbt project of a workspace: urne's own, plus the user's files."""

import shutil
from importlib import resources
from pathlib import Path

from urne.build.database import Relation
from urne.shared import UrneError
from urne.workspace import Workspace

BUILT_IN = Path(str(resources.files("urne.dbt_project")))

_FOLDERS = ("models", "seeds", "macros", "tests")
_SCHEMAS = ("seeds", "staging", "core", "marts")


def built_in() -> dict[Path, Path]:
    """By their place in the project. Plain dbt's target/ and logs/ are no part of it."""
    files = [BUILT_IN / "dbt_project.yml", BUILT_IN / "profiles.yml"]
    files += [path for folder in _FOLDERS for path in (BUILT_IN / folder).rglob("*.*")]
    return {path.relative_to(BUILT_IN): path for path in files}


def own(workspace: Workspace) -> dict[Path, Path]:
    """The workspace's models, tests and macros, by their place in the project."""
    found: dict[Path, Path] = {}
    # dbt knows a generic test by its folder, which therefore stays in front.
    for name in ("models", "macros", "tests/generic", "tests"):
        folder = workspace.root / name
        # Beside Python tests, as in urne's checkout, subfolders hold their data.
        is_shared = name == "tests" and any(folder.glob("*.py"))
        for path in folder.glob("*" if is_shared else "**/*"):
            if path.suffix in {".sql", ".yml", ".yaml"}:
                found.setdefault(path, Path(name, "own", path.relative_to(folder)))
    return {place: path for path, place in found.items()}


def own_models(workspace: Workspace) -> set[str]:
    places = own(workspace)
    return {place.stem for place in places if (place.parts[0], place.suffix) == ("models", ".sql")}


def own_seeds(workspace: Workspace) -> list[Path]:
    return sorted(workspace.own_seeds.glob("*.csv"))


def built_in_relations() -> set[Relation]:
    """A file's schema is the nearest folder that is named after one, as in marts/<name>/core/."""
    return {
        (next(name for name in reversed(place.parent.parts) if name in _SCHEMAS), place.stem)
        for place in built_in()
        if (place.parts[0], place.suffix) in {("models", ".sql"), ("seeds", ".csv")}
    }


def project_folder(workspace: Workspace) -> Path:
    return workspace.scratch / "dbt"


def assemble(workspace: Workspace) -> Path:
    """Copy everything into the workspace, since an installed package may be read-only."""
    project = project_folder(workspace)
    for folder in _FOLDERS:
        shutil.rmtree(project / folder, ignore_errors=True)
    copies = built_in() | own(workspace)
    _refuse_shared_names(copies | {Path("seeds", seed.name): seed for seed in own_seeds(workspace)})
    for name, original in copies.items():
        (project / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(original, project / name)
    for path in own_seeds(workspace):
        if Path("seeds", path.name) in copies:
            from urne.ingest.files.seeds import rewrite

            rewrite(path, project / "seeds" / path.name)
        else:
            shutil.copyfile(path, project / "seeds" / path.name)
    return project


_FACTS_HINT = " If it holds facts about models, move it and load it with `urne ingest models`."


def _refuse_shared_names(files: dict[Path, Path]) -> None:
    """ref() finds models and seeds by name alone. urne's own files come first."""
    first: dict[str, Path] = {}
    for place, path in files.items():
        folder = place.parts[0]
        if folder not in {"models", "seeds"} or place.suffix not in {".sql", ".csv"}:
            continue
        if (other := first.setdefault(place.stem, path)) != path:
            kind = "seed" if other.suffix == ".csv" else "model"
            holder = f"one of urne's {kind}s" if other.is_relative_to(BUILT_IN) else other
            raise UrneError(
                f"{path} has the same name as {holder}, and dbt allows each name once.\n"
                f"The warehouse is unchanged. Rename the file, as to my_{path.name}."
                + (_FACTS_HINT if path.name == "models.csv" else "")
            )


def state(workspace: Workspace) -> object:
    """Changes with any file that the project is assembled from, and whenever that is done again."""
    originals = [*built_in().values(), *own(workspace).values(), *own_seeds(workspace)]
    paths = [*project_folder(workspace).glob("dbt_project.yml"), *originals]
    return {(path, path.stat().st_mtime_ns, path.stat().st_size) for path in paths}
