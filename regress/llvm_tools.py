"""Finds the llc under test, and the tools that RUN lines use beside it."""

import atexit
import glob
import os
import re
import shutil
import subprocess
from typing import NamedTuple

TOOLS_RELEASE = 22


class Llc(NamedTuple):
    path: str
    version: str


def version_numbers(version: str) -> tuple[int, ...]:
    return tuple(int(part) for part in re.findall(r"\d+", version))


def output_of(*command: str) -> str:
    """Both streams of a command that reads nothing."""
    return subprocess.run(
        command,
        input="",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        timeout=60,
    ).stdout


def candidates(spec: str) -> list[str]:
    cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    if spec == "main":
        return [f"{cache}/lanefuzz/llvm/main/bin/llc", "main/bin/llc"]
    if spec and not spec.isdigit():
        return [spec, f"{spec}/bin/llc", f"{spec}/llc", shutil.which(spec) or ""]
    release = spec or "[0-9]*"
    return [
        *glob.glob(f"/usr/lib/llvm-{release}/bin/llc"),
        *glob.glob(f"{glob.escape(cache)}/lanefuzz/llvm/{release}/bin/llc"),
        shutil.which(f"llc-{spec}") or "",
        shutil.which("llc") or "",
    ]


def find_llc(spec: str) -> Llc:
    """Spec is a release number, "main", a folder, an llc, or empty for the newest release."""
    found = []
    for path in candidates(spec):
        if not os.path.isfile(path) or not os.access(path, os.X_OK):
            continue
        path = os.path.abspath(path)
        match = re.search(r"LLVM version (\d+(?:\.\d+)*)", output_of(path, "--version"))
        if match and (not spec.isdigit() or version_numbers(match[1])[0] == int(spec)):
            found.append(Llc(path, match[1]))
    if not found:
        raise LookupError(f"found no llc for --param llvm={spec}")
    return max(found, key=lambda llc: version_numbers(llc.version))


def find_test_tools() -> dict[str, str]:
    """These never come from the release under test, which may lack them."""
    tools = {}
    for name in ("FileCheck", "not", "clang"):
        places = (f"/usr/lib/llvm-{TOOLS_RELEASE}/bin/{name}", f"{name}-{TOOLS_RELEASE}", name)
        if found := [path for place in places if (path := shutil.which(place))]:
            tools[name] = found[0]
    return tools


def host_features(tools: dict[str, str]) -> list[str]:
    """What this CPU can execute, under LLVM's names. Nothing without a clang to link with."""
    if "clang" not in tools:
        return []
    job = output_of(tools["clang"], "-###", "-march=native", "-c", "-xc", "-")
    return re.findall(r'"-target-feature" "\+([\w.-]+)"', job)


def keep_until_exit(folder: str) -> str:
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder
