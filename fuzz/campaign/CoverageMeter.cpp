#include "fuzz/campaign/CoverageMeter.h"

#include "fuzz/campaign/Messages.h"

namespace lanefuzz {

Error CoverageMeter::attach(Compiler &Tested, uint64_t CodeAddress, std::vector<uint32_t> Watched) {
  LF_CHECK(SharedBytes::adopt(Descriptor(JobOpcodesFD), OpcodeLimit).moveInto(OpcodesSeen));
  return CodeAddress ? Tested.trace({JobCodeFD, CodeAddress, std::move(Watched)})
                     : Error::success();
}

Reach CoverageMeter::measure(Compiler &Tested, StringRef Object) {
  Reach Reached{Reader.read(Object), Tested.takeBlocks().size()};
  for (uint16_t Opcode : Reached.Opcodes)
    if (uint8_t &Seen = OpcodesSeen.bytes()[Opcode]; !Seen) {
      Seen = 1;
      ++Reached.NewOpcodes;
    }
  return Reached;
}

} // namespace lanefuzz
