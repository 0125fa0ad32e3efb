"""A mypy plugin for the one rule of style that needs types: nothing is multiplied by a condition."""

from collections.abc import Callable

from mypy.errorcodes import ErrorCode
from mypy.nodes import ConditionalExpr, Expression, OpExpr
from mypy.plugin import MethodContext, Plugin
from mypy.types import Instance, LiteralType, Type, UnionType, get_proper_type

BY_CONDITION = ErrorCode("by-condition", "Multiplying by a condition", "Style")


class Style(Plugin):
    def get_method_hook(self, fullname: str) -> Callable[[MethodContext], Type] | None:
        return refuse_conditions if fullname.endswith((".__mul__", ".__rmul__")) else None


def refuse_conditions(call: MethodContext) -> Type:
    operand_types = [call.type, *(given for argument in call.arg_types for given in argument)]
    operands = (call.context.left, call.context.right) if isinstance(call.context, OpExpr) else ()
    if any(map(is_bool, operand_types)) or any(has_bool_branch(call, operand) for operand in operands):
        call.api.fail("Write an `if` instead of multiplying by a condition", call.context, code=BY_CONDITION)
    return call.default_return_type


def has_bool_branch(call: MethodContext, operand: Expression) -> bool:
    """As in `2 if few else some < 7`, whose type is a plain int."""
    if not isinstance(operand, ConditionalExpr):
        return False
    return any(is_bool(call.api.get_expression_type(branch)) for branch in (operand.if_expr, operand.else_expr))


def is_bool(given: Type) -> bool:
    proper = get_proper_type(given)
    if isinstance(proper, UnionType):
        return any(map(is_bool, proper.items))
    if isinstance(proper, LiteralType):
        return is_bool(proper.fallback)
    return isinstance(proper, Instance) and proper.type.fullname == "builtins.bool"


def plugin(version: str) -> type[Plugin]:
    return Style
