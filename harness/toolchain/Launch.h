// The commands that start a compiler under test in the sandbox.
#pragma once

#include "harness/sandbox/Sandbox.h"
#include "harness/toolchain/Toolchain.h"

namespace lanefuzz {

/// The environment in which LLVM does, or does not, name the frames of a stack dump.
std::vector<std::string> crashEnvironment(bool Symbolize);

/// Starts TC's llc. The caller appends the arguments.
SandboxedCommand llcCommand(const Toolchain &TC, const Limits &Bounds, bool Symbolize = false);

/// Starts lanefuzz-worker on a libLLVM. The caller appends the arguments.
SandboxedCommand workerCommand(const std::string &Library, const Limits &Bounds,
                               bool Symbolize = false);

/// The program that Path runs, if it is a launcher written by scripts/unpack-debian; otherwise
/// Path.
std::string behindLauncher(const std::string &Path);

/// The dynamic loader and its flags for a program or library. A file that scripts/unpack-debian
/// unpacked needs its own suite's loader, and any other the system's.
std::vector<std::string> loaderFor(StringRef File);

} // namespace lanefuzz
