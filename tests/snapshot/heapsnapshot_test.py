"""Runs the script as a user would, and looks for known shapes in what it writes."""

from __future__ import annotations

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "bench" / "snapshot" / "heapsnapshot.py"

PROGRAM = """
import gc, os, sys, weakref

class Left: __slots__ = ("other", "__weakref__")
class Right: __slots__ = ("other",)
class Garbage: pass
class Watcher(weakref.ref): pass
class Table(dict): __slots__ = ()
class Awkward:
    def __getattribute__(self, name): os._exit(9)
    def __sizeof__(self): raise RuntimeError

gc.disable()
left = Left()
left.other = Right()
left.other.other = left
watcher = Watcher(left)
table = Table({"hunter" + sys.argv[1]: left})
awkward = Awkward()
garbage = Garbage()
garbage.me = garbage
del garbage
os.chdir("/")
"""


class Snapshot:
    def __init__(self, path: Path) -> None:
        data = json.loads(path.read_text())
        meta = data["snapshot"]["meta"]
        width = len(meta["node_fields"])
        name, degree = map(meta["node_fields"].index, ("name", "edge_count"))
        self.names = [data["strings"][index] for index in data["nodes"][name::width]]
        edges = zip(data["edges"][0::3], data["edges"][2::3])
        self.edges = [
            [
                (meta["edge_types"][0][kind], self.names[offset // width])
                for _, (kind, offset) in zip(range(count), edges)
            ]
            for count in data["nodes"][degree::width]
        ]

    def edges_of(self, name: str) -> list[tuple[str, str]]:
        """Of the first object of that type, leaving out the edge to its class."""
        return sorted(edge for edge in self.edges[self.names.index(name)] if edge[1] != "type")


class HeapSnapshotTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.output = self.folder / "out"

    def python(self, program: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        (self.folder / "program.py").write_text(program)
        command = [sys.executable, "-B", *arguments]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)

    def command(self, program: str, *arguments: str) -> subprocess.CompletedProcess[str]:
        return self.python(program, str(SCRIPT), "-o", "out", *arguments)

    def expect_the_program(self, outcome: subprocess.CompletedProcess[str]) -> None:
        self.assertEqual(outcome.returncode, 0, outcome.stderr)
        snapshot = Snapshot(self.output)
        self.assertEqual(snapshot.edges_of("Left"), [("element", "Right")])
        self.assertEqual(snapshot.edges_of("Right"), [("element", "Left")])
        self.assertEqual(snapshot.edges_of("Watcher"), [("weak", "Left")])
        self.assertEqual(snapshot.edges_of("Table"), [("element", "Left"), ("element", "str")])
        self.assertEqual(snapshot.names.count("Awkward"), 1)
        self.assertEqual(snapshot.names.count("Garbage"), 0)
        self.assertFalse("hunter" in self.output.read_text())

    def test_runs_a_script_with_its_arguments(self) -> None:
        self.expect_the_program(self.command(PROGRAM, "program.py", "--two"))

    def test_keeps_the_globals_of_a_script_that_exits(self) -> None:
        self.expect_the_program(self.command(PROGRAM + "sys.exit(0)", "program.py", "2"))

    def test_works_as_a_module(self) -> None:
        call = f"sys.path.append({str(SCRIPT.parent)!r})\nimport heapsnapshot\n"
        call += f"heapsnapshot.write({str(self.output)!r})"
        self.expect_the_program(self.python(PROGRAM + call, "program.py", "2"))

    def test_imports_from_the_working_directory(self) -> None:
        self.command("class Mine: pass\nmine = Mine()", "--import", "program")
        self.assertEqual(Snapshot(self.output).names.count("Mine"), 1)

    def test_a_failed_script_leaves_the_old_file(self) -> None:
        self.output.write_text("old")
        self.assertEqual(self.command("raise SystemExit(3)", "program.py").returncode, 3)
        self.assertEqual(self.output.read_text(), "old")

    def test_mistakes_are_named_before_the_script_runs(self) -> None:
        for arguments, message in (
            (["missing.py"], "there is no script missing.py"),
            (["--import", "missing", "program.py"], "cannot import missing"),
            (["-o", "missing/out", "program.py"], "cannot write missing/out"),
        ):
            outcome = self.command("print('ran')", *arguments)
            self.assertEqual((outcome.returncode, outcome.stdout), (2, ""))
            self.assertIn(message, outcome.stderr)


if __name__ == "__main__":
    unittest.main()
