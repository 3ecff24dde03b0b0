// The functions of a libLLVM that lanefuzz-worker calls. The worker includes this file, so it uses
// nothing of LLVM's.
#pragma once

// The part of the C API that is required, without the prefix "LLVM". All of it is in release 15.
// clang-format off
#define LANEFUZZ_C_API(X) \
  X(AddAttributeAtIndex) X(ContextCreate) X(ContextDispose) X(CopyStringRepOfTargetData) \
  X(CreateMemoryBufferWithMemoryRangeCopy) X(CreateStringAttribute) X(CreateTargetDataLayout) \
  X(CreateTargetMachine) X(DisposeMemoryBuffer) X(DisposeMessage) X(DisposeTargetData) \
  X(GetBufferSize) X(GetBufferStart) X(GetDefaultTargetTriple) X(GetFirstFunction) \
  X(GetNextFunction) X(GetStringAttributeAtIndex) X(GetStringAttributeValue) X(GetTarget) \
  X(GetTargetFromTriple) X(LookupIntrinsicID) X(NormalizeTargetTriple) X(ParseCommandLineOptions) \
  X(ParseIRInContext) X(SetTarget) X(SetTargetMachineAsmVerbosity) \
  X(TargetMachineEmitToMemoryBuffer) X(VerifyModule)
// clang-format on

namespace lanefuzz::entry_points {

// The rest are called if they are present.

inline constexpr const char *EnablePrettyStackTrace = "LLVMEnablePrettyStackTrace";
// The C API has no name for these two, which llc's InitLLVM calls.
inline constexpr const char *PrintStackTraceOnErrorSignal =
    "_ZN4llvm3sys28PrintStackTraceOnErrorSignalENS_9StringRefEb";
inline constexpr const char *InstallOutOfMemoryHandler =
    "_ZN4llvm33install_out_of_memory_new_handlerEv";

/// Each backend has a function "LLVMInitialize" + Backend + Part for each of its parts.
inline constexpr const char *Backends[] = {
#define LLVM_TARGET(Name) #Name,
#include "llvm/Config/Targets.def"
};
inline constexpr const char *BackendParts[] = {"TargetInfo", "Target", "TargetMC", "AsmPrinter",
                                               "AsmParser"};

} // namespace lanefuzz::entry_points
