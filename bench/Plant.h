// Plants faults in a copy of an LLVM. Forcing one conditional jump in a combine or a lowering
// imitates a missing guard, and gives any number of realistic bugs whose place is known.
#pragma once

#include "fuzz/coverage/Blocks.h"
#include "harness/model/Explanation.h"
#include "harness/support/Files.h"
#include "harness/support/Random.h"
#include "harness/symbols/FunctionMap.h"

namespace lanefuzz::bench {

struct Fault {
  /// LibraryFunction::name() of the function that has the jump.
  std::string Function;
  /// The jump's distance from the library's load address, and its size in bytes.
  uint64_t Address = 0;
  unsigned Size = 0;
  /// Whether it is always taken, or never.
  bool Taken = false;

  /// The same change, as lanefuzz-probe makes it in memory.
  Cure patch() const {
    return {Function, "", Address, Taken ? Cure::AlwaysTaken : Cure::NeverTaken};
  }
  /// Such as "combineSelect@0x3f2a1c4:taken".
  std::string label() const;
};

/// A copy of a toolchain with its own llc and libLLVM, in a scratch folder.
class FaultyLLVM {
public:
  explicit FaultyLLVM(const Toolchain &Original);

  /// Any conditional jump in the combines and lowerings of X86 and of the common code is as likely
  /// as any other, whether or not some program reaches it.
  Fault draw(Random &R) const;

  /// All that draw() chooses from.
  ArrayRef<Fault> jumps() const { return Jumps; }

  /// Makes these the only faults of the copy. No process may be using it.
  void plant(ArrayRef<Fault> Faults);

  /// Whether the copy's llc compiles the programs in corpus/. A fault that fails this would not get
  /// past LLVM's own tests, and would only keep a campaign busy with crashes.
  bool compilesSeedCorpus() const;

  /// What to give --llvm.
  std::string llc() const { return Folder.path("bin/llc"); }
  Toolchain toolchain() const;
  /// Saves each campaign on the copy from disassembling it: planting moves no basic block.
  void shareBlockCache() const;

private:
  std::string library() const { return Folder.path("lib/libLLVM-planted.so"); }

  Toolchain Original;
  ScratchFolder Folder;
  LibraryCode Code;
  std::vector<Fault> Jumps, Planted;
};

} // namespace lanefuzz::bench
