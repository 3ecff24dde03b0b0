// Commands as RUN lines spell them, for the cases that are more than IR for llc: those that go
// through opt first, and MIR.
#pragma once

#include "harness/model/Target.h"

namespace lanefuzz {

/// The flag that makes llc read its input as MIR.
inline constexpr const char *MIRFlag = "-x=mir";
inline bool isMIR(const Target &Tgt) { return Tgt.hasFlag(MIRFlag); }

inline bool usesOpt(const Target &Tgt) { return !Tgt.OptFlags.empty(); }

/// opt's arguments: the pipeline, and the target, on which its cost models depend. Empty if it has
/// no pipeline.
std::vector<std::string> optArgs(const Target &Tgt);

/// "opt ARGS", safe to put in a RUN line.
std::string optRunCommand(const Target &Tgt);

/// "llc ARGS FILE", or "opt ARGS FILE | llc ARGS", for a person to read and run.
std::string shellCommand(const Target &Tgt, const std::string &File = {});

/// Splits a line into words at spaces, and undoes quotes and backslashes.
std::vector<std::string> splitWords(StringRef Line);

} // namespace lanefuzz
