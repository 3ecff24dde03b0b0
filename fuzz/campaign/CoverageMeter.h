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

  bool isNovel() const { return NewBlocks || NewOpcodes; }
};

class CoverageMeter {
public:
  /// Joins the coverage that the supervisor shares with this job. If CodeAddress is not zero,
  /// Tested's worker runs the code with breakpoints from now on, and Watched is as in PatchedCode.
  Error attach(Compiler &Tested, uint64_t CodeAddress, std::vector<uint32_t> Watched);

  /// For the compile that Tested has just made, whose result was Object.
  Reach measure(Compiler &Tested, StringRef Object);

private:
  OpcodeReader Reader;
  SharedBytes OpcodesSeen;
};

} // namespace lanefuzz
