#!/usr/bin/env python3
"""Writes this process's object graph as a .heapsnapshot, for `ftgc replay`.

From a program, call `heapsnapshot.write(path)`. As a command, it first runs a script, or imports
some modules. The file holds type names, sizes and edges, and no object's contents.
"""

from __future__ import annotations

import argparse
import gc
import importlib
import json
import os
import runpy
import sys
import types
import weakref
from pathlib import Path

# What a service might have loaded before its first request.
STANDARD_MODULES = (
    "asyncio", "csv", "dataclasses", "decimal", "email.message", "http.client", "http.server",
    "logging.handlers", "multiprocessing", "statistics", "tarfile", "unittest", "xml.dom.minidom",
)  # fmt: skip

NODE_FIELDS = ("type", "name", "id", "self_size", "edge_count")
META = {
    "node_fields": NODE_FIELDS,
    "node_types": [["object"], "string", "number", "number", "number"],
    "edge_fields": ["type", "name_or_index", "to_node"],
    "edge_types": [["element", "weak"], "string_or_number", "node"],
}
STRONG, WEAK = 0, 1


def _strong_targets(source: object) -> list[object]:
    """What the collector sees, and the commonest references that it has no need to see."""
    seen = gc.get_referents(source)
    if issubclass(type(source), dict):
        unseen = list(dict.keys(source))  # type: ignore[arg-type]
    elif type(source) is types.CodeType:
        unseen = [source.co_consts, source.co_names, source.co_filename, source.co_name]
    else:
        return seen
    identities = set(map(id, seen))
    return seen + [target for target in unseen if id(target) not in identities]


def _edges(source: object) -> list[tuple[int, object]]:
    # Here as above, isinstance or a method call could run the program's own code.
    edges = [(STRONG, target) for target in _strong_targets(source)]
    if issubclass(type(source), weakref.ref):
        target = weakref.ref.__call__(source)  # type: ignore[arg-type]
        if target is not None:
            edges.append((WEAK, target))
    return edges


def _size(source: object) -> int:
    try:
        return sys.getsizeof(source)
    except Exception:  # noqa: BLE001 (a class's own __sizeof__ may raise anything)
        return type(source).__basicsize__


def _snapshot() -> dict[str, object]:
    gc.collect()
    # Listed before the tables below exist, which keeps them out of the graph. Holding each object
    # keeps its id from being reused. sys.modules also leads to what gc.freeze() has hidden.
    objects = list({id(each): each for each in (sys.modules, *gc.get_objects())}.values())
    numbers = {id(each): number for number, each in enumerate(objects)}
    names: dict[str, int] = {}
    nodes: list[int] = []
    edges: list[int] = []

    # The list grows as edges lead to objects that the collector does not track.
    for number, source in enumerate(objects):
        outgoing = _edges(source)
        name = names.setdefault(type(source).__qualname__, len(names))
        nodes += (0, name, number + 1, _size(source), len(outgoing))
        for index, (kind, target) in enumerate(outgoing):
            if id(target) not in numbers:
                numbers[id(target)] = len(objects)
                objects.append(target)
            # A weak edge has a name where a strong one has an index.
            label = index if kind == STRONG else names.setdefault("referent", len(names))
            edges += (kind, label, numbers[id(target)] * len(NODE_FIELDS))

    header = {"meta": META, "node_count": len(objects), "edge_count": len(edges) // 3}
    return {"snapshot": header, "nodes": nodes, "edges": edges, "strings": list(names)}


def write(path: str | os.PathLike[str]) -> None:
    """Collects garbage, then writes every object that is left to `path`."""
    Path(path).write_text(json.dumps(_snapshot(), separators=(",", ":")), encoding="ascii")


def _run(script: Path, arguments: list[str]) -> object:
    """Runs `script` as `python` would. The result keeps its globals alive."""
    sys.argv = [str(script), *arguments]
    sys.path[0] = str(script.resolve().parent)
    try:
        return runpy.run_path(str(script), run_name="__main__")
    except SystemExit as ending:
        if ending.code:
            raise
        return ending


def main() -> None:
    parser = argparse.ArgumentParser(description="Write a Python heap for `ftgc replay`.")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE")
    parser.add_argument(
        "--import",
        dest="modules",
        action="append",
        default=[],
        metavar="MODULE",
        help="import this first; with no module and no script, some standard modules are imported",
    )
    parser.add_argument("script", nargs="?", type=Path, help="run this first")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="for the script")
    options = parser.parse_args()

    # Settled before the script runs: it may take hours, and may change directory.
    output = options.output.absolute()
    if output.is_dir() or not output.parent.is_dir():
        parser.error(f"cannot write {options.output}: it must be a file in a folder that exists")
    if options.script and not options.script.exists():
        parser.error(f"there is no script {options.script}")

    sys.path[0] = str(Path.cwd())
    for module in options.modules or (() if options.script else STANDARD_MODULES):
        try:
            importlib.import_module(module)
        except ImportError as error:
            parser.error(f"cannot import {module}: {error}")
    _globals = _run(options.script, options.arguments) if options.script else None
    try:
        write(output)
    except OSError as error:
        sys.exit(f"{parser.prog}: cannot write {options.output}: {error.strerror}")


if __name__ == "__main__":
    main()
