#include "fuzz/campaign/CoverageMeter.h"

#include "fuzz/campaign/Messages.h"

namespace lanefuzz {

/// A block that only code for some CPU that cannot run here reaches would otherwise trap for ever.
static constexpr unsigned MaxRearms = 12;
static constexpr double ProbeSeconds = 0.5;

Error CoverageMeter::attach(Compiler &Tested, uint64_t CodeAddress, std::vector<uint32_t> Watched) {
  LF_CHECK(SharedBytes::adopt(Descriptor(JobRecordFD)).moveInto(Record));
  if (!CodeAddress)
    return Error::success();
  LF_CHECK(SharedBytes::adopt(Descriptor(JobCodeFD)).moveInto(Code));
  return Tested.trace({JobCodeFD, CodeAddress, std::move(Watched)});
}

void CoverageMeter::record(ArrayRef<uint32_t> Blocks, bool Ran, Reach &Into) {
  for (uint32_t Offset : Blocks) {
    CombineBlock &Block = combineBlocksIn(Record)[Offset];
    Into.NewBlocks += !Block.Compiled;
    Block.Compiled = true;
    if (!Block.IsCombine || Block.Run)
      continue;
    Block.Run = Ran;
    if (Ran)
      Into.NewlyRun.push_back(Offset);
    else if (Block.Rearmed < MaxRearms)
      NotYetRun.push_back(Offset);
  }
  // Programs come in batches for one target, so after one that was run, the next is likely to be.
  if (Ran)
    for (uint32_t Offset : std::exchange(NotYetRun, {})) {
      ++combineBlocksIn(Record)[Offset].Rearmed;
      Code.bytes()[Offset] = Breakpoint;
    }
}

Expected<bool> CoverageMeter::reaches(Compiler &Tested, const Case &C, uint32_t Block) {
  Code.bytes()[Block] = Breakpoint;
  LF_TRY(Compile, Tested.compile(C, {.Timeout = ProbeSeconds}));
  std::vector<uint32_t> Blocks = Tested.takeBlocks();
  Reach Besides;
  record(Blocks, /*Ran=*/false, Besides);
  Unreported += Besides.NewBlocks;
  return Compile.succeeded() && llvm::is_contained(Blocks, Block);
}

Reach CoverageMeter::measure(Compiler &Tested, StringRef Object, bool Ran) {
  Reach Reached{Reader.read(Object), std::exchange(Unreported, 0)};
  record(Tested.takeBlocks(), Ran, Reached);
  for (uint16_t Opcode : Reached.Opcodes)
    if (uint8_t &Seen = Record.bytes()[Opcode]; !Seen) {
      Seen = 1;
      ++Reached.NewOpcodes;
    }
  return Reached;
}

} // namespace lanefuzz
