"""Importing one module of a package without all that the package's `__init__` would import."""

import sys
import threading
from importlib.util import find_spec, module_from_spec


def defer_package(name: str) -> None:
    """Its `__init__` runs only when a name that it defines is first asked for, so nothing is ever missing.

    The standard LazyLoader would run it as soon as a submodule is imported.
    """
    spec = None if name in sys.modules else find_spec(name)
    if not spec or not spec.loader or spec.submodule_search_locations is None:
        return
    package, loader = module_from_spec(spec), spec.loader
    loading, has_begun = threading.RLock(), False

    def load_for(attribute: str) -> object:
        nonlocal has_begun
        with loading:
            if has_begun:
                if attribute in vars(package):
                    return vars(package)[attribute]
                raise AttributeError(f"module {name!r} has no attribute {attribute!r}")
            has_begun = True
            loader.exec_module(package)
        return getattr(package, attribute)

    vars(package)["__getattr__"] = load_for
    parent, _, child = name.rpartition(".")
    if sys.modules.setdefault(name, package) is package and parent:
        setattr(sys.modules[parent], child, package)
