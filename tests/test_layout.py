"""Imports flow one way, as docs/architecture.md says."""

import ast
from pathlib import Path

import networkx as nx
import pytest

import arrangements as ar

ROOT = Path(ar.__file__).parent
# Each layer may import from itself and from those before it.
LAYERS = [
    "errors _arrays _text",
    "_progress",
    "_exact",
    "_kernels _parallel",
    "_combinatorics",
    "_storage",
    "_geometry",
    "families noise",
    "_learning policies",
    "theory",
    "plot _tables",
    "_explorer",
    "_cli",
    "__main__",
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer.split()}
# Jupyter asks a complex for its picture, so the complex must know where pictures are made.
UPWARD = {("_geometry.complex", "plot")}
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in ROOT.rglob("*.py")
    if path != ROOT / "__init__.py"
}


def imported(node):
    """The package's modules that this code imports when it runs, within functions too."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.ImportFrom) and node.module.split(".")[0] == "arrangements":
        for alias in node.names:
            name = f"{node.module}.{alias.name}".removeprefix("arrangements.")
            yield name if name in MODULES else name.rpartition(".")[0]
    for child in ast.iter_child_nodes(node):
        yield from imported(child)


@pytest.fixture(scope="module")
def imports():
    return nx.DiGraph(
        (name, target)
        for name, path in MODULES.items()
        for target in imported(ast.parse(path.read_text(encoding="utf-8")))
        if (name, target.split(".")[0]) not in UPWARD
    )


def test_no_module_imports_from_a_later_layer(imports):
    def depth(module):
        return DEPTH[module.split(".")[0]]

    assert len(imports) > 150
    assert [(a, b) for a, b in imports.edges if depth(a) < depth(b)] == []


def test_no_modules_import_each_other_in_a_circle(imports):
    assert [part for part in nx.strongly_connected_components(imports) if len(part) > 1] == []


def test_no_result_is_guarded_by_an_assert():
    """`python -O` removes them, so they may only tell the type checker what is so anyway."""
    tests = [
        ast.unparse(node.test)
        for path in MODULES.values()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Assert)
    ]
    assert [x for x in tests if not (x.endswith("is not None") or x.startswith("isinstance"))] == []
