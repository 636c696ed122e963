"""Which dictionary is installed. Another would cut some sentences into other words."""

from importlib.metadata import version


def dictionary_edition() -> str:
    return ", ".join(f"{package} {version(package)}" for package in ("sudachidict-core", "SudachiPy"))
