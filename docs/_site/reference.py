"""The API reference, as Markdown, from each `__all__` and the docstrings.

Sphinx's autodoc would read the docstrings as reStructuredText, which they are not, and would name
the classes of results by their private modules.
"""

import functools
import inspect
import re
import runpy
from pathlib import Path

import arrangements as ar

# The top level is divided by where each name is defined. A namespace is a page of its own.
TOPICS = {
    "_geometry": ("geometry", "Geometry"),
    "_learning": ("learning", "Learning"),
    "_tables": ("reading", "Reading files"),
    "errors": ("errors", "Errors"),
}
# It names the classes that calls return, and those whose constructors are not public.
SURFACE = runpy.run_path(str(Path(__file__).parents[2] / "tests" / "surface.py"))
OPERATORS = ["__getitem__", "__add__"]
PROPERTIES = (property, functools.cached_property)


def pages():
    """The text of each page by its name, and the tables that list them."""
    top = {topic: {} for topic in TOPICS.values()}
    for name, thing in _contents(ar).items():
        top[TOPICS[thing.__module__.split(".")[1]]][name] = thing
    sections = [(*topic, ar, things) for topic, things in top.items()]
    for space in _namespaces(ar):
        path = space.__name__.removeprefix("arrangements.")
        sections.append((path.replace(".", "-"), f"`ar.{path}`", space, _contents(space)))

    texts, tables = {}, []
    for page, title, space, things in sections:
        parts = [f"# {title}"]
        if space is not ar:
            parts += [f"```{{py:module}} {space.__name__}\n```", markdown(space.__doc__)]
        parts += [_entry(name, thing, space.__name__) for name, thing in things.items()]
        texts[page] = "\n\n".join(parts)
        tables.append(_table(title, things, f"{space.__name__}."))
    results = SURFACE["RETURNED"]
    tables.append(_table("Results", {kind.__name__: kind for kind in results}, ""))
    texts["results"] = "\n\n".join(
        [
            "# Results",
            "Calls return these. Their attributes are public, but they cannot be imported.",
            *(_entry(kind.__name__, kind, None) for kind in results),
        ]
    )
    return texts, "\n\n".join(tables)


def _namespaces(space):
    for name in space.__all__:
        if inspect.ismodule(inner := getattr(space, name)):
            yield inner
            yield from _namespaces(inner)


def _contents(space):
    things = {name: getattr(space, name) for name in sorted(space.__all__)}
    return {name: thing for name, thing in things.items() if not inspect.ismodule(thing)}


def _table(title, things, prefix):
    lines = [f"## {title}", "", "| name | summary |", "|---|---|"]
    for name, thing in things.items():
        summary = inspect.getdoc(thing).split("\n\n")[0]
        summary = markdown(summary).replace("\n", " ").replace("|", r"\|")
        lines.append(f"| {{py:obj}}`~{prefix}{name}` | {summary} |")
    return "\n".join(lines)


def _entry(name, thing, module):
    options = [f":module: {module or ''}"]
    text = markdown(inspect.getdoc(thing))
    if not callable(thing):
        return _directive(5, "data", name, options, text)
    if not inspect.isclass(thing):
        return _directive(5, "function", name + _signature(thing), options, text)
    if issubclass(thing, Exception):
        bases = " and ".join(f"`{base.__name__}`" for base in thing.__bases__)
        return _directive(5, "exception", name, options, f"A kind of {bases}.\n\n{text}")
    head = name + ("" if thing in SURFACE["RESULTS"] else _signature(thing))
    parts = [text, *_members(thing, inherited=module is not None)]
    return _directive(5, "class", head, options, "\n\n".join(parts))


def _members(kind, inherited):
    fields = list(getattr(kind, "__dataclass_fields__", getattr(kind, "_fields", ())))
    for name in fields:
        if not name.startswith("_"):
            yield _directive(4, "attribute", name, [], "")
    names = [name for name in dir(kind) if not name.startswith("_") or name in OPERATORS]
    for name in sorted(names, key=lambda name: (name in OPERATORS, name)):
        member = getattr(kind, name)
        text = markdown(inspect.getdoc(member) or "")
        if name in fields or not text or not (inherited or name in vars(kind)):
            continue
        if isinstance(member, PROPERTIES):
            yield _directive(4, "property", name, [], text)
        else:
            how = type(inspect.getattr_static(kind, name))
            options = [f":{how.__name__}:"] if how in (classmethod, staticmethod) else []
            yield _directive(4, "method", name + _signature(member), options, text)


def _signature(function):
    """Without annotations, most of which are Any, since a number may be of many types."""
    arguments = inspect.signature(function).parameters.values()
    bare = [each.replace(annotation=each.empty) for each in arguments if each.name != "self"]
    return str(inspect.Signature(bare))


def _directive(depth, kind, head, options, body):
    fence = "`" * depth
    return "\n".join([f"{fence}{{py:{kind}}} {head}", *options, "", body, fence])


def markdown(docstring):
    r"""A docstring is plain text with `code`, lists and examples. Nothing else is markup.

    >>> print(markdown("a*b*c is `a*b*c`."))
    a\*b\*c is `a*b*c`.
    """
    blocks = []
    for block in inspect.cleandoc(docstring).split("\n\n"):
        if block.startswith(">>>"):
            blocks.append(f"```pycon\n{block}\n```")
        elif block.startswith("    "):
            blocks.append(block)
        else:
            blocks.append(re.sub(r"(`[^`]*`)|([\\*_<\[])", lambda m: m[1] or f"\\{m[2]}", block))
    return "\n\n".join(blocks)
