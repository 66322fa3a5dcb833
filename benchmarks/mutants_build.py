"""Drawing mutants of a Go library, and building its adapter with them in a scratch folder."""

import json
import os
import random
import re
import shutil
import subprocess
import tomllib
from pathlib import Path
from typing import NamedTuple

MUTATOR = Path(__file__).resolve().with_name("mutants")
PORTS = MUTATOR.parents[1] / "docs" / "examples" / "ports"
LIBRARIES = tomllib.loads((MUTATOR / "layers.toml").read_text())
KINDS = ("operator", "carry", "guard", "call")

# The tag replaces gnark-crypto's assembly with Go, in the prime fields and for products in Fp2.
_GO = {"CGO_ENABLED": "0", "GOFLAGS": "-buildvcs=false -tags=purego"}


class Site(NamedTuple):
    key: str
    function: str
    kind: str
    layer: str


def run(folder, *command, stdin=None):
    options = {"cwd": folder, "env": os.environ | _GO, "input": stdin, "stdout": subprocess.PIPE}
    return subprocess.run(command, text=True, check=True, **options).stdout


def linked_functions(folder, module):
    """Return the package and name of each function of a module that the linker keeps."""
    run(folder, "go", "build", f"-gcflags={module}/...=-l", "-o", "plain")  # Nothing is inlined.
    found = set()
    for symbol in re.findall(
        rf" T ({re.escape(module)}/.*)", run(folder, "go", "tool", "nm", "plain")
    ):
        path, _, name = re.sub(r"\[.*\]|[(*)]", "", symbol).rpartition("/")
        package, _, function = name.partition(".")
        found.add((f"{path}/{package}", function))
    return found


class Scratch:
    """A copy of an adapter and its library, with the `sites` that its operations can call."""

    def __init__(self, library, folder):
        self._module, self._rules = LIBRARIES[library]["module"], LIBRARIES[library]["rules"]
        self._name, self._folder = f"{library}-port", folder / library
        self._mutator = folder / "mutator"
        run(MUTATOR, "go", "build", "-o", self._mutator)
        for name in (library, "go_protocol"):
            shutil.copytree(PORTS / name, folder / name, ignore=shutil.ignore_patterns("*-port"))
        shutil.copytree(MUTATOR / "mutant", self._folder / "mutant")
        run(self._folder, "go", "mod", "vendor")
        linked = linked_functions(self._folder, self._module)
        self._packages = sorted({package for package, _ in linked})
        self.sites = []
        for line in run(self._folder, self._mutator, "list", *self._packages).splitlines():
            key, function, kind = json.loads(line).values()
            package, key = key.rpartition("/")[0], key.removeprefix(f"{self._module}/")
            if (package, function) in linked and (layer := self._layer(key, function)):
                self.sites.append(Site(key, function, kind, layer))

    def _layer(self, key, function):
        place = f"{key.partition(':')[0]}:{function}"
        found = (
            layer for rule, layer in self._rules if re.match(rule, place) or re.match(rule, key)
        )
        return next(found, "")

    def draw(self, seed, count):
        """Draw equally of each kind, or long chains of products would make up most of the draw."""
        rng, drawn = random.Random(seed), []
        for kind in KINDS:
            sites = [site for site in self.sites if site.kind == kind]
            drawn += rng.sample(sites, min(count // len(KINDS), len(sites)))
        return drawn

    def build(self, sites):
        """Return the adapter, in which MUTANT=n switches on the nth of these sites."""
        keys = "".join(f"{self._module}/{site.key}\n" for site in sites)
        run(
            self._folder,
            self._mutator,
            "plant",
            f"{self._name}/mutant",
            *self._packages,
            stdin=keys,
        )
        run(self._folder, "go", "build")
        return self._folder / self._name
