"""Reading the TOML files that ship beside the code. Each is parsed once, so what comes back must not be changed."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

Table = dict[str, Any]


@cache
def read_toml(package: str, name: str) -> Table:
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))


def read_toml_folder(package: str, folder: str) -> dict[str, Table]:
    """Each file by its name less the suffix, in alphabetical order."""
    names = sorted(file.name for file in files(package).joinpath(folder).iterdir() if file.name.endswith(".toml"))
    return {name.removesuffix(".toml"): read_toml(package, f"{folder}/{name}") for name in names}
