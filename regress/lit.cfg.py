"""Runs the suite with plain lit: lit [--param llvm=RELEASE|FOLDER|LLC] regress

--param emulator= takes the values of --emulator, and --param lanefuzz= the program that emulates.
"""

import os
import sys
import tempfile
from typing import Any

# lit runs this file with these two already defined.
config: Any = globals()["config"]
lit_config: Any = globals()["lit_config"]

config.name = "lanefuzz"
config.suffixes = [".ll"]
config.test_source_root = os.path.dirname(os.path.abspath(__file__))

# lit's workers import the test format, so it has to be a module. The suite may be read-only.
sys.dont_write_bytecode = True
sys.path.insert(0, config.test_source_root)
import emulation  # noqa: E402
import llvm_tools  # noqa: E402

try:
    llc = llvm_tools.find_llc(lit_config.params.get("llvm", ""))
    lanefuzz = emulation.find_lanefuzz(
        lit_config.params.get("lanefuzz", ""), config.test_source_root
    )
except LookupError as problem:
    lit_config.fatal(str(problem))
lit_config.note(f"testing LLVM {llc.version} ({llc.path})")

config.test_exec_root = lit_config.params.get("output")
if not config.test_exec_root:
    config.test_exec_root = llvm_tools.keep_until_exit(tempfile.mkdtemp(prefix="lanefuzz-lit-"))

tools = llvm_tools.find_test_tools()
emulator = lit_config.params.get("emulator") or os.environ.get("LANEFUZZ_EMULATOR") or "auto"
config.test_format = emulation.EmulatingTest(llc, tools, lanefuzz, emulator)
config.available_features.add(f"llvm-{llc.version.split('.')[0]}")
config.available_features.update(f"host-{name}" for name in llvm_tools.host_features(tools))
config.environment["LLVM_DISABLE_SYMBOLIZATION"] = "1"

# Compiles have a limit on processor time. This one, which needs psutil, ends whatever sleeps.
if not lit_config.maxIndividualTestTime and lit_config.maxIndividualTestTimeIsSupported[0]:
    lit_config.maxIndividualTestTime = 120
