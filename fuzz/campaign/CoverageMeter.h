// Measures what a job's compiles reach in the compiler under test.
#pragma once

#include "fuzz/coverage/Coverage.h"
#include "fuzz/coverage/Opcodes.h"

namespace lanefuzz {

struct Reach {
  /// The machine opcodes in the object.
  std::vector<uint16_t> Opcodes;
  /// Blocks and opcodes that nothing in the campaign had reached before.
  size_t NewBlocks = 0, NewOpcodes = 0;
  /// The blocks of combines and lowerings that no program that was run had reached before, in the
  /// order in which they were reached. Empty unless this program was run.
  std::vector<uint32_t> NewlyRun;

  bool isNovel() const { return NewBlocks || NewOpcodes || !NewlyRun.empty(); }
};

class CoverageMeter {
public:
  /// Joins the coverage that the supervisor shares with this job. If CodeAddress is not zero,
  /// Tested's worker runs the code with breakpoints from now on, and Watched is as in PatchedCode.
  Error attach(Compiler &Tested, uint64_t CodeAddress, std::vector<uint32_t> Watched);

  /// For the compile that Tested has just made, whose result was Object. Ran says whether that code
  /// was run and compared.
  Reach measure(Compiler &Tested, StringRef Object, bool Ran);

  /// Whether compiling C reaches Block, a block of a combine that has been reached before.
  Expected<bool> reaches(Compiler &Tested, const Case &C, uint32_t Block);

private:
  void record(ArrayRef<uint32_t> Blocks, bool Ran, Reach &Into);

  OpcodeReader Reader;
  SharedBytes Record, Code;
  /// Blocks of combines that only programs that were not run have reached.
  std::vector<uint32_t> NotYetRun;
  /// Blocks that reaches() came upon, which the next measure() reports.
  size_t Unreported = 0;
};

} // namespace lanefuzz
