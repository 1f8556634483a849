"""Every name of `bot` and `cogs`, as JSON. Run in a release's checkout, it gives that release's:

python tests/released_names.py > tests/fixtures/released/COMMIT.json
"""

import ast
import inspect
import json
import sys
from importlib import import_module
from pathlib import Path


def arguments(thing):
    """`a b= *c d=` for `(a, b=1, *c, d=2)`; None for what is no function or class of ours."""
    # A slash command's cog and interaction could never be given by name.
    thing, skipped = (thing.callback, 2) if hasattr(thing, "callback") else (thing, 0)
    if not (inspect.isroutine(thing) or inspect.isclass(thing) or hasattr(thing, "__wrapped__")):
        return None
    try:
        parameters = list(inspect.signature(thing).parameters.values())[skipped:]
    except ValueError:
        return None
    stars = {inspect.Parameter.VAR_POSITIONAL: "*", inspect.Parameter.VAR_KEYWORD: "**"}
    return " ".join(
        stars.get(one.kind, "") + one.name + "=" * (one.default is not one.empty)
        for one in parameters
    )


def defined(body):
    """The public names that these statements bind, each with its statement."""
    for node in body:
        if isinstance(node, ast.If):
            yield from defined([*node.body, *node.orelse])
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            if not node.name.startswith("_"):
                yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for part in ast.walk(node):
                stored = isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store)
                targets = getattr(node, "targets", None) or [node.target]
                if stored and part.id[0] != "_" and any(part in ast.walk(one) for one in targets):
                    yield part.id, node


def set_on_self(kind):
    stores = (one for one in ast.walk(kind) if isinstance(one, ast.Attribute))
    return {
        one.attr
        for one in stores
        if isinstance(one.ctx, ast.Store)
        and ast.unparse(one.value) == "self"
        and one.attr[0] != "_"
    }


def names_in(path):
    name = ".".join(path.with_suffix("").parts).removesuffix(".__init__")
    module, found = import_module(name), {}
    for key, node in defined(ast.parse(path.read_text(encoding="utf-8")).body):
        own = not isinstance(node, ast.Assign | ast.AnnAssign)
        found[key] = arguments(getattr(module, key)) if own else None
        if isinstance(node, ast.ClassDef):
            found |= dict.fromkeys(f"{key}.{member}" for member in sorted(set_on_self(node)))
            for member, inner in defined(node.body):
                is_method = isinstance(inner, ast.FunctionDef | ast.AsyncFunctionDef)
                value = getattr(getattr(module, key), member, None)
                found[f"{key}.{member}"] = arguments(value) if is_method else None
    return name, found


if __name__ == "__main__":
    sys.path.insert(0, ".")
    paths = sorted(path for package in ("bot", "cogs") for path in Path(package).rglob("*.py"))
    print(json.dumps(dict(map(names_in, paths)), indent=1))
