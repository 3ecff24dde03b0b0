#include "harness/toolchain/Vendor.h"

#include "harness/support/Files.h"
#include "harness/support/Text.h"
#include "harness/toolchain/Launch.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace lanefuzz {

/// A packager puts its name before the version: "Debian LLVM version 22.1.8".
static std::string packagerOf(const Toolchain &TC) {
  if (TC.Llc.empty())
    return "";
  SandboxedCommand Command = llcCommand(TC, {});
  Command.Args.emplace_back("--version");
  std::string Text = llvm::expectedToOptional(runSandboxed(Command)).value_or(ProcessResult()).Out;
  auto [Before, Version] = StringRef(Text).split("LLVM version ");
  if (Version.empty())
    return "";
  return oneLine(Before.substr(Before.rfind('\n') + 1).trim(), 40);
}

std::string describeVendor(const Toolchain &TC) {
  StringRef Prefix = llvm::sys::path::parent_path(llvm::sys::path::parent_path(TC.path()));
  std::string Build = "a build of unknown origin";
  if (llvm::sys::fs::exists(joinPath(Prefix, "CMakeCache.txt")))
    Build = "a local build";
  else if (llvm::sys::fs::exists(joinPath(Prefix, "conda-meta")))
    Build = "a conda package";
  else if (std::string Packager = packagerOf(TC); !Packager.empty())
    Build = Packager + "'s build";
  return Build + (TC.Assertions ? ", with assertions" : ", without assertions");
}

} // namespace lanefuzz
