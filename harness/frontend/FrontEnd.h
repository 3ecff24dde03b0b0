// C, C++ and Rust down to LLVM IR, with an installed clang or rustc that runs in the sandbox.
#pragma once

#include "harness/model/Case.h"
#include "harness/sandbox/Sandbox.h"
#include "harness/toolchain/Toolchain.h"

namespace lanefuzz {

enum class Language { C, Cxx, Rust };

/// A program and the command that compiles it.
struct Source {
  Language Lang = Language::C;
  std::string Text;
  /// The file that holds Text, if there is one, so that the files beside it can be included.
  std::string Path;
  /// A report's flags, which have passed the allow-list. "-cc1" comes first if they are cc1's. One
  /// that the installed front end does not know is dropped, with a note.
  std::vector<std::string> Flags;
  /// The user's own flags, which come last and are not filtered.
  std::vector<std::string> UserFlags;
  /// The release of clang that the report names, or 0.
  unsigned Release = 0;
};

struct FrontEndOptions {
  /// The compilers under test. If there is just one and it has a clang, that clang is used.
  std::vector<Toolchain> Tested;
  Limits Bounds;
  const StopFlag *Stop = nullptr;
};

/// One front end, set up for one Source.
class FrontEnd {
public:
  /// Preprocesses the source. The error says what to install, or what the front end refused.
  static Expected<std::unique_ptr<FrontEnd>> create(Source Program, const FrontEndOptions &Options);
  virtual ~FrontEnd() = default;

  /// The IR that reaches the backend, with the llc flags that equal the front end's. If the
  /// optimizer crashes or hangs first, this is optimizerCase() instead.
  Expected<Case> backendCase();
  /// The IR before any optimization, with the front end's pipeline as flags for the opt of release
  /// OptMajor.
  Expected<Case> optimizerCase(unsigned OptMajor);

  /// Such as "clang 22.1.8".
  std::string Name;
  /// The files besides system headers, and the environment variables, that the source reads.
  std::vector<std::string> Reads;
  /// What was changed or seen on the way, a line each.
  std::vector<std::string> Notes;

protected:
  FrontEnd(Source Program, const FrontEndOptions &Options);

  virtual Error prepare() = 0;
  /// Out is the IR.
  virtual Expected<ProcessResult> emitIR(bool Optimize) = 0;
  virtual Expected<Target> targetOf(StringRef IR) const = 0;
  /// The value of opt's -passes.
  virtual Expected<std::string> pipeline(unsigned OptMajor) const = 0;

  /// The error for a run that gave no IR.
  Error refusal(const ProcessResult &Run) const;

  Source Program;
  FrontEndOptions Options;

private:
  std::string Unoptimized;
};

/// What clang's driver makes of flags such as "--target=aarch64 -march=armv8.2-a+dotprod".
Expected<Target> askClangForTarget(ArrayRef<std::string> Flags, const FrontEndOptions &Options);

} // namespace lanefuzz
