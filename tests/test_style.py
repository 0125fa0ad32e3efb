"""The rules of layout and style that no linter has. mypy holds one more, by scripts/mypy_style.py."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGES = sorted(file.parent for top in ("bot", "rulesets") for file in (ROOT / top).rglob("__init__.py"))
HOLDERS_OF_VALUES = {"values", "terms"}

pytestmark = pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.relative_to(ROOT).as_posix())


def places(package, is_fault):
    """Where in a package's own modules a node is at fault."""
    return [
        f"{file.relative_to(ROOT)}:{node.lineno}"
        for file in sorted(package.glob("*.py"))
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if is_fault(node)
    ]


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "arg", None)


def is_string(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def test_a_package_is_small_and_says_what_belongs_in_it(package):
    modules = [file.stem for file in package.glob("*.py")]
    assert len(modules) <= 20
    assert not {"utils", "helpers", "misc", "manager"} & set(modules)
    assert ast.get_docstring(ast.parse((package / "__init__.py").read_text("utf-8")))


def test_a_variable_is_named_for_what_it_is(package):
    def is_vague(node):
        binds = isinstance(node, ast.arg) or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        return binds and name_of(node) == "each"

    assert places(package, is_vague) == []


def test_an_actions_values_are_read_with_their_type(package):
    def is_untyped_read(node):
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Load):
            return name_of(node.value) in HOLDERS_OF_VALUES and is_string(node.slice)
        if isinstance(node, ast.Call) and name_of(node.func) == "get" and isinstance(node.func, ast.Attribute):
            return name_of(node.func.value) in HOLDERS_OF_VALUES and is_string(node.args[0])
        return False

    assert places(package, is_untyped_read) == []
