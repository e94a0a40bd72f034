"""Runs scenes on CPython's own heap, and prints what `ftgc lab` would.

    python3.14t cpython.py [FILE.scene...]

Without a file it reads standard input. A form feed parts scenes, and follows each transcript.
It does not check a scene as the lab does; docs/python.md lists the statements that it lacks.
"""

from __future__ import annotations

import gc
import queue
import re
import sys
import threading
import weakref
from pathlib import Path
from typing import Any, Callable

Value = Any  # whatever a scene makes
Names = dict[str, Value]
Words = list[str]

TOKEN = re.compile(r'"[^"]*"|#.*|==|-?\w+|\S')
ATTRIBUTES = ("label", "life")


class Items(list[Value]):
    __slots__ = ("__weakref__", *ATTRIBUTES)
    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__


CONTAINERS: dict[str, tuple[str, Callable[[], Value]]] = {
    "list": ("List", Items),
    "weak_values": ("WeakValueMap", weakref.WeakValueDictionary),
    "weak_keys": ("WeakKeyMap", weakref.WeakKeyDictionary),
    "weak_set": ("WeakSet", weakref.WeakSet),
}


def tokenize(line: str) -> tuple[str, Words]:
    tokens = [token for token in TOKEN.finditer(line) if not token[0].startswith("#")]
    source = line[tokens[0].start() : tokens[-1].end()] if tokens else ""
    return source, [token[0] for token in tokens]


def accept(words: Words, word: str) -> bool:
    return words[:1] == [word] and bool(words.pop(0))


def strong(held: Value) -> Value:
    return held() if isinstance(held, weakref.ref) else held


class Actor:
    """A thread that runs one step at a time."""

    def __init__(self) -> None:
        self.work: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self.done: queue.SimpleQueue[Exception | None] = queue.SimpleQueue()
        self.thread = threading.Thread(target=self.serve, daemon=True)
        self.thread.start()

    def serve(self) -> None:
        while work := self.work.get():
            failure = None
            try:
                work()
            except Exception as error:  # noqa: BLE001 - the caller raises it
                failure = error
            del work  # now, or the next step's collect() would find it queued, and count it
            self.done.put(failure)

    def run(self, work: Callable[[], None]) -> None:
        self.work.put(work)
        if error := self.done.get():
            raise error


class Bag:
    """Subclasses add a slot for each field, so that a bag is one object to the collector."""

    __slots__ = ("__weakref__", "scene", *ATTRIBUTES)
    scene: Scene
    label: str

    def __del__(self) -> None:
        if (body := self.scene.finalizers.get(self.label)) is not None:
            self.scene.last_words(f"finalizer of {self.label}", body, {"self": self})


class Scene:
    def __init__(self, bag: type[Bag]) -> None:
        self.bag = bag
        self.scopes: list[Names] = [{}]
        self.output: list[str] = []
        self.made = 0
        # By label, something that only that object holds, or a mortal constant itself. Unlike a
        # weak reference, its count tells an object that was freed from one that was revived.
        self.lives: dict[str, Value] = {}
        self.value_labels: dict[int, str] = {}
        # Kept, so that collect() does not count them: in ftgc they are not objects.
        self.weak_references: list[weakref.ref[Value]] = []
        self.finalizers: dict[str, list[Words]] = {}
        self.actions: list[Any] = []
        self.actors: dict[str, Actor] = {}
        self.collected = -1  # in this step
        self.closing = False

    def enroll(self, made: Value, kind: str, detail: str = "") -> Value:
        self.made += 1
        label = f"{kind}#{self.made}{detail}"
        if detail:
            self.lives[label] = made
            self.value_labels[id(made)] = label
        else:
            made.label = label
            made.life = self.lives[label] = object()
        self.output.append(f"made {label}")
        return made

    def new_bag(self, kind: str) -> Value:
        bag = self.bag()
        bag.scene = self
        return self.enroll(bag, kind)

    def label(self, value: Value) -> str:
        if value is None or isinstance(value, bool):
            return str(value).lower()
        if isinstance(value, (int, str)):
            plain = f'"{value}"' if isinstance(value, str) else str(value)
            return self.value_labels.get(id(value), plain)
        return str(value.label)

    def describe(self, value: Value) -> str:
        if isinstance(value, Items):
            entries = [f"[{index}] {self.label(each)}" for index, each in enumerate(value)]
        elif isinstance(value, weakref.WeakValueDictionary):
            entries = sorted(f"[{key}] {self.label(each)}" for key, each in value.items())
        elif isinstance(value, weakref.WeakKeyDictionary):
            entries = sorted(f"[{key.label}] {self.label(each)}" for key, each in value.items())
        elif isinstance(value, weakref.WeakSet):
            entries = sorted(each.label for each in value)
        else:
            return self.label(value)
        return f"{value.label} {{{', '.join(entries)}}}"

    def scope_of(self, name: str, own: Names | None) -> Names:
        visible = self.scopes if own is None else [own, self.scopes[0]]
        return next((scope for scope in visible if name in scope), visible[-1])

    def place(self, words: Words, own: Names | None) -> tuple[Value, Value]:
        """Consumes a place, and gives its holder and its key there."""
        key: Value = words.pop(0)
        holder: Value = self.scope_of(key, own)
        while words[:1] in (["."], ["["]):
            holder = self.read(holder, key)
            if words.pop(0) == ".":
                key = "_" + words.pop(0)
                continue
            if isinstance(holder, Items):
                key = int(words.pop(0))
            elif isinstance(holder, weakref.WeakValueDictionary):
                key = words.pop(0)
            else:
                key = self.value(words, own)
            accept(words, "]")
        return holder, key

    @staticmethod
    def read(holder: Value, key: Value) -> Value:
        if isinstance(holder, Bag):
            return strong(getattr(holder, key))
        return strong(holder[key]) if isinstance(holder, (dict, Items)) else holder.get(key)

    def value(self, words: Words, own: Names | None) -> Value:
        word = words.pop(0)
        if word.startswith('"'):
            return self.enroll(word[1:-1], "Str", f"({word})")
        if word.lstrip("-").isdigit():
            number = int(word)
            return number if number is int(word) else self.enroll(number, "Int", f"({word})")
        if word in ("none", "true", "false"):
            return {"true": True, "false": False}.get(word)
        if word == "intern":
            return sys.intern(words.pop(0)[1:-1])
        if word in CONTAINERS:
            kind, make = CONTAINERS[word]
            return self.enroll(make(), kind)
        if word == "new":
            named = words[:1] not in ([], [","], ["]"], ["is"], ["=="])
            return self.new_bag(words.pop(0).strip('"') if named else "Object")
        if word == "closure":
            closure = self.new_bag("Closure")
            while words and words[0].isidentifier():
                name = words.pop(0)
                setattr(closure, "_" + name, self.scope_of(name, own)[name])
            return closure
        if word == "weak":
            self.weak_references.append(weakref.ref(self.value(words, own)))
            return self.weak_references[-1]
        words.insert(0, word)
        return self.read(*self.place(words, own))

    def printed(self, words: Words, own: Names | None) -> str:
        if words[0].startswith('"') and words[1:2] in ([], [","]):
            return words.pop(0)[1:-1]
        value = self.value(words, own)
        if accept(words, "is"):
            value = value is self.value(words, own)
        elif accept(words, "=="):
            value = value == self.value(words, own)
        return self.describe(value)

    def assign(self, words: Words, own: Names | None) -> None:
        sign = words.index("=")
        value = self.value(words[sign + 1 :], own)
        holder, key = self.place(words, own)
        if isinstance(holder, Bag):
            setattr(holder, key, value)
        else:
            (self.scopes[0] if holder is own else holder)[key] = value

    def delete(self, words: Words, own: Names | None) -> None:
        holder, key = self.place(words, own)
        if isinstance(holder, Bag):
            delattr(holder, key)
        elif isinstance(holder, weakref.WeakSet):
            holder.remove(key)
        else:
            del (self.scopes[0] if holder is own else holder)[key]

    def on_death(self, words: Words) -> None:
        target = self.value(words, None)
        body = words[1:]
        # Neither a field, a label, a statement's keyword, nor the name that it binds or deletes.
        read = [
            word
            for index, word in enumerate(body)
            if index > 0 or body[1:2] in (["."], ["["])
            if body[index - 1] not in (".", "new") or index == 0
            if body != ["del", word] and word in self.scope_of(word, None)
        ]
        own = {name: self.scope_of(name, None)[name] for name in read}
        title = f"on_death action of {target.label}"
        self.actions.append(
            weakref.finalize(target, self.last_words, title, [body] if body else [], own)
        )

    def last_words(self, title: str, body: list[Words], own: Names) -> None:
        if not self.closing:
            self.output.append(title)
            for words in body:
                self.execute(list(words), own)

    def count(self, words: Words) -> str:
        value, fresh = self.value(words, None), object()
        if sys._is_immortal(value):  # type: ignore[attr-defined,unused-ignore]
            return f"{self.label(value)}: immortal"
        ours = id(value) in self.value_labels
        count = sys.getrefcount(value) - sys.getrefcount(fresh) - ours
        return f"{self.label(value)}: count {count}"

    def execute(self, words: Words, own: Names | None = None) -> None:
        if words[1:2] in (["="], ["."], ["["]):
            self.assign(words, own)
        elif accept(words, "del"):
            self.delete(words, own)
        elif accept(words, "add"):
            container = self.value(words, own)
            add = container.append if isinstance(container, Items) else container.add
            add(self.value(words, own))
        elif accept(words, "print"):
            printed = [self.printed(words, own)]
            while accept(words, ","):
                printed.append(self.printed(words, own))
            self.output.append(" ".join(printed))
        elif accept(words, "throw"):
            raise RuntimeError(words[0][1:-1])
        elif accept(words, "scope"):
            self.scopes.append({})
        elif accept(words, "end"):
            while self.scopes[-1]:
                self.scopes[-1].popitem()
            self.scopes.pop()
        elif accept(words, "finalizer"):
            body = self.finalizers.setdefault(self.value(words, own).label, [])
            body += [words[1:]] if words else []
        elif accept(words, "on_death"):
            self.on_death(words)
        elif accept(words, "count"):
            self.output.append(self.count(words))
        elif words == ["collect"]:
            self.collected = gc.collect()
        else:
            self.output.append("not on CPython")

    def dead(self) -> list[str]:
        unheld = {"": object()}
        least = sys.getrefcount(unheld[""])
        return [label for label in self.lives if sys.getrefcount(self.lives[label]) == least]

    def settle(self) -> None:
        """A death that is queued to a waiting thread needs that thread to run."""
        quiet_rounds = 0
        while self.actors and quiet_rounds < 2:
            before = len(self.output), self.dead()
            for actor in self.actors.values():
                actor.run(lambda: None)
            quiet_rounds = quiet_rounds + 1 if before == (len(self.output), self.dead()) else 0

    def step(self, words: Words) -> None:
        self.collected = -1
        thread = words[0] if words[1:2] == [":"] else None
        words = words[2:] if thread else words
        if thread in (None, "main"):
            self.execute(words)
        elif thread:
            if thread not in self.actors:
                self.actors[thread] = Actor()
            self.actors[thread].run(lambda: self.execute(words))
        self.settle()
        if dead := self.dead():
            self.output.append("freed " + ", ".join(dead))
            for label in dead:
                self.value_labels.pop(id(self.lives.pop(label)), None)
        if self.collected >= 0:
            self.output.append(f"collected {self.collected}")

    def play(self, text: str) -> str:
        sys.unraisablehook = lambda what: self.output.append(f"exception ignored: {what.exc_value}")
        transcript = []
        for source, words in map(tokenize, text.splitlines()):
            if words:
                try:
                    self.step(words)
                except (AttributeError, LookupError, TypeError, ValueError) as error:
                    self.output.append(f"mistake: {error!r}")  # perhaps from an earlier mismatch
                transcript += [f"> {source}\n", *(f"  {line}\n" for line in self.output)]
                self.output.clear()
        return "".join(transcript)

    def close(self) -> None:
        self.closing = True
        for action in self.actions:
            action.detach()
        for actor in self.actors.values():
            actor.work.put(None)
            actor.thread.join()
        self.scopes.clear()
        sys.unraisablehook = sys.__unraisablehook__


def main() -> None:
    texts = [Path(name).read_text("utf-8-sig") for name in sys.argv[1:]]
    texts = texts or sys.stdin.read().split("\f")
    named = re.findall(r"\.(\w+)|closure ([\w ]+)", "\n".join(texts))
    fields = {"_" + name for pair in named for name in " ".join(pair).split()}
    bag = type("Bag", (Bag,), {"__slots__": sorted(fields)})
    gc.disable()
    gc.freeze()  # for speed
    for text in texts:
        gc.collect()  # so that the scene's collections find only its own garbage
        scene = Scene(bag)
        print(scene.play(text), end="\f" if len(texts) > 1 else "")
        scene.close()
        del scene


if __name__ == "__main__":
    main()
