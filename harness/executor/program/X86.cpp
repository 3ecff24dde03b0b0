// The part of the runtime that is particular to x86-64.
#include "harness/executor/program/Runtime.h"

#include <cstring>

namespace lanefuzz::runtime {

using namespace protocol;

enum RegisterLevel : unsigned { Xmm, Ymm, Zmm, ZmmAndWideMasks };
extern "C" uint64_t enterCode(uint64_t Address, const uint64_t *Arguments, uint64_t Pattern,
                              uint64_t Stack, RegisterLevel Level);

void writeJump(char *At, uint64_t Target) {
  constexpr unsigned char JumpToNextWord[] = {0xff, 0x25, 0, 0, 0, 0};
  memcpy(At, JumpToNextWord, sizeof JumpToNextWord);
  memcpy(At + sizeof JumpToNextWord, &Target, sizeof Target);
}

uint64_t writeGreeting(char *Message) {
  char *Names = Message + sizeof(uint64_t), *End = Names;
#define X86_FEATURE_COMPAT(Enum, Name, ...)                                                        \
  if (__builtin_cpu_supports(Name))                                                                \
    End = stpcpy(End, Name ",");
#include "llvm/TargetParser/X86TargetParser.def"
  *reinterpret_cast<uint64_t *>(Message) = End - Names;
  return End - Message;
}

uint64_t enter(const Call &How) {
  RegisterLevel Level = __builtin_cpu_supports("avx512bw")  ? ZmmAndWideMasks
                        : __builtin_cpu_supports("avx512f") ? Zmm
                        : __builtin_cpu_supports("avx")     ? Ymm
                                                            : Xmm;
  return enterCode(How.Entry, How.Arguments, How.Pattern, StackTop - How.StackOffset, Level);
}

} // namespace lanefuzz::runtime
