"""Runs the tests that need features which this CPU lacks under lanefuzz's emulator.

Bochs has no operating system to start a linked program in, so `lanefuzz regress` judges such a
test in place of its RUN lines.
"""

import json
import os
import re
import shutil
import subprocess
from typing import Any

import lit.Test
from known_failures import KnownFailureTest
from llvm_tools import Llc

REQUIRES = re.compile(r"^[ \t]*;+[ \t]*REQUIRES:(.*)", re.M)
RESULTS = {
    "pass": lit.Test.PASS,
    "known-failure": lit.Test.XFAIL,
    "unsupported": lit.Test.UNSUPPORTED,
    "fixed": lit.Test.XPASS,
}


def find_lanefuzz(given: str, suite: str) -> str:
    """The one that was named, that of the checkout or installation round the suite, or any."""
    places = [f"{suite}/../build/bin/lanefuzz", f"{suite}/../../../bin/lanefuzz", "lanefuzz"]
    for place in [given] if given else places:
        if path := shutil.which(place):
            return os.path.abspath(path)
    if given:
        raise LookupError(f"found no program for --param lanefuzz={given}")
    return ""


class EmulatingTest(KnownFailureTest):
    def __init__(self, llc: Llc, tools: dict[str, str], lanefuzz: str, emulator: str):
        super().__init__(llc, tools)
        self.regress = [lanefuzz, "regress", "--json", "--llvm", llc.path, "--emulator", emulator]
        self.emulator = emulator if lanefuzz else "none"

    def needs_emulator(self, test: Any) -> bool:
        with open(test.getSourcePath(), encoding="utf-8-sig", errors="replace") as source:
            needed = set(re.findall(r"host-[\w.-]+", " ".join(REQUIRES.findall(source.read()))))
        if self.emulator == "auto":
            needed -= test.config.available_features
        return bool(needed) and self.emulator != "none"

    def execute(self, test: Any, lit_config: Any) -> Any:
        if not self.needs_emulator(test):
            return super().execute(test, lit_config)
        run = subprocess.run(
            [*self.regress, test.getSourcePath()], capture_output=True, text=True, errors="replace"
        )
        if not run.stdout:
            return lit.Test.Result(lit.Test.UNRESOLVED, run.stderr)
        (result,) = json.loads(run.stdout)["tests"]
        output = f"lanefuzz regress: {result['status']}: {result['detail']}\n{run.stderr}"
        return lit.Test.Result(RESULTS.get(result["status"], lit.Test.FAIL), output)
