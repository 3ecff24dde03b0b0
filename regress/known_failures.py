"""lit's shell tests, with the failures that each records in FAILS-ON lines.

A recorded failure is XFAIL, its fix XPASS, and any other failure FAIL. This tells failures apart
by their kind and the words of their message; `lanefuzz regress` compares whole signatures.
"""

import re
import shlex
from typing import Any

import lit.formats
import lit.Test
import lit.TestRunner
from llvm_tools import Llc, output_of, version_numbers

COMPILE_SECONDS = 10
KNOWN_HANG_SECONDS = 2
MEMORY_BYTES = 4 << 30

FAILS_ON = re.compile(r"^[ \t]*;+[ \t]*FAILS-ON:(.*)", re.M)
RECORD = re.compile(r"\s*(\d+(?:\.\d+)*)(?:(\+)|-(\d+(?:\.\d+)*))?\s+(\S.*?)\s*")
CHECKS_FROM = re.compile(r"; Assembly checks are from LLVM (\d+)")
TARGET_FLAG = re.compile(r"(?<!\S)--?(?:mtriple|march|mcpu|mattr)=[\w.,+-]+")
FAILED_COMMAND = re.compile(
    r"^# executed command: (.*)\n(?:(?!# executed command).*\n)*?# error: command failed.* (\S+)$",
    re.M,
)


def known_signature(text: str, version: str) -> str:
    """The failure that a test records for this version, or nothing."""
    tested = version_numbers(version)
    for line in FAILS_ON.findall(text):
        if not (record := RECORD.fullmatch(line)):
            raise ValueError("FAILS-ON needs releases and a failure, such as '17-21 crash'")
        first, last = version_numbers(record[1]), version_numbers(record[3] or record[1])
        if first <= tested and (record[2] or tested[: len(last)] <= last):
            return record[4]
    return ""


def opt_beside(llc: Llc) -> str:
    """The opt of the same LLVM: llc-19 goes with opt-19."""
    return re.sub(r"[^/]*?(-\d+)?$", r"opt\1", llc.path, count=1)


def verdict_of(log: str, llc: Llc) -> str:
    failed = FAILED_COMMAND.search(log)
    if not failed:
        return "error"
    command, status = failed.groups()
    if llc.path not in command and opt_beside(llc) not in command:
        return "wrong-code" if command.rstrip("'").endswith(".tmp") else "error"
    if status == "-9":
        return "hang"
    if "bad machine code" in log.lower():
        return "bad-machine-code"
    if re.search("out of memory|bad_alloc|Allocation failed", log):
        return "out-of-memory"
    gave_up = re.search("LLVM ERROR|ran out of registers", log)
    return "crash" if status.startswith("-") or gave_up else "error"


def shows(signature: str, log: str, llc: Llc) -> bool:
    verdict, _, message = signature.partition(": ")
    if verdict_of(log, llc) != verdict:
        return False
    if verdict not in ("crash", "bad-machine-code"):
        return True
    if message.startswith(("fatal signal", "stack overflow")):
        return "LLVM ERROR" not in log
    # A signature has N for each number, and may end in the short name of a pass.
    words = re.findall(r"\w{3,}", re.sub(r" (in|after) [\w-]+$", "", message))
    return all(re.search(word.replace("N", r"(?:N|\w+)"), log, re.I) for word in words)


def command(name: str, *words: str) -> tuple[str, str]:
    """A substitution for a program's name where it stands as a word."""
    return rf"(?<!\S){name}(?!\S)", shlex.join(words).replace("%", "%%")


class KnownFailureTest(lit.formats.ShTest):  # type: ignore[misc]
    def __init__(self, llc: Llc, tools: dict[str, str]):
        super().__init__()
        self.llc = llc
        self.tools = tools

    def unknown_target(self, text: str) -> str:
        """llc only warns of a CPU or feature that it does not know, and goes on without it."""
        for line in re.findall(r"RUN:(?:.*\\\r?\n)*.*", text):
            if flags := TARGET_FLAG.findall(line):
                answer = output_of(self.llc.path, *flags, "-o", "/dev/null")
                if problem := re.search(r".* is not a recognized \w+", answer):
                    return problem[0]
        return ""

    def substitutions(self, text: str, signature: str) -> list[tuple[str, str]]:
        seconds = KNOWN_HANG_SECONDS if signature.startswith("hang") else COMPILE_SECONDS
        limits = ["prlimit", f"--cpu={seconds}", f"--data={MEMORY_BYTES}", "--core=0"]
        programs = {name: [path] for name, path in self.tools.items()}
        programs["llc"] = [*limits, self.llc.path]
        programs["opt"] = [*limits, opt_beside(self.llc)]
        checks_from = CHECKS_FROM.search(text)
        if checks_from and int(checks_from[1]) != version_numbers(self.llc.version)[0]:
            programs["FileCheck"] = ["sh", "-c", "cat >/dev/null", "skipped-FileCheck"]
        run_program = r"(?<=\)) +%t(?!\S)", f" {shlex.join(limits)} %t"
        paths = [(rf"(?<!\S){name}(?!\S)", f'"{name}"') for name in ("%s", "%t", "%t.o")]
        commands = [command(name, *words) for name, words in programs.items()]
        return [run_program, *paths, *commands]

    def execute(self, test: Any, lit_config: Any) -> Any:
        with open(test.getSourcePath(), encoding="utf-8-sig", errors="replace") as source:
            text = source.read()
        try:
            signature = known_signature(text, self.llc.version)
        except ValueError as problem:
            return lit.Test.Result(lit.Test.UNRESOLVED, str(problem))
        if reason := self.unknown_target(text):
            return lit.Test.Result(lit.Test.UNSUPPORTED, reason)

        substitutions = self.substitutions(text, signature)
        result = lit.TestRunner.executeShTest(test, lit_config, False, substitutions)
        if signature and result.code is lit.Test.PASS:
            result.code = lit.Test.XPASS
            result.output = f"Fixed. Recorded: {signature}\n{result.output}"
        elif signature and result.code is lit.Test.FAIL:
            if shows(signature, result.output, self.llc):
                result.code = lit.Test.XFAIL
            else:
                result.output = f"A different failure. Recorded: {signature}\n{result.output}"
        return result
