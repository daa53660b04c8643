"""Takes out of a release's own Python tests what they check and the release does not promise."""

import ast

# Tests of how a picture or a page is built, of prose, and of limits, which take long.
LEFT_OUT = [
    "test_manual",
    "test_pictures_",
    "test_a_notebook_gets_the_page",
    "test_everything_public_has_a_docstring",
    "test_a_time_out_and_ctrl_c",
    "test_what_would_not_fit",
]

# A claim that holds one of these is about wording, or about how a picture is built.
WORDING = [
    "words(",
    "pieces(",
    "str(",
    ".because ==",
    ".conflicts[",
    "it repeats board",
    "squares>",
    "<title>",
]


class WithoutWording(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        claims = [node.test]
        if isinstance(node.test, ast.BoolOp) and isinstance(node.test.op, ast.And):
            claims = node.test.values
        kept = [it for it in claims if not any(part in ast.unparse(it) for part in WORDING)]
        return ast.Assert(ast.BoolOp(ast.And(), [*kept, ast.Constant(True)]), node.msg)

    def visit_withitem(self, node: ast.withitem) -> ast.withitem:
        call = node.context_expr
        if ast.unparse(call).startswith("pytest.raises(ValueError"):
            # A refusal may become an answer, but not another exception.
            node.context_expr = ast.parse("suppress(ValueError)", mode="eval").body
        elif isinstance(call, ast.Call):
            call.keywords = [it for it in call.keywords if it.arg != "match"]
        return node


def without_wording(source: str) -> str:
    tests = ast.unparse(WithoutWording().visit(ast.parse(source)))
    return f"from contextlib import suppress\n{tests}\n"
