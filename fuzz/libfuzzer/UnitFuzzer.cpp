#include "fuzz/libfuzzer/UnitFuzzer.h"

#include "fuzz/libfuzzer/InProcess.h"
#include "fuzz/mutate/Mutator.h"
#include "harness/arch/Architecture.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"

namespace lanefuzz {

/// One mutation in this many starts afresh, which keeps every family and target in play.
static constexpr unsigned FreshOneIn = 4;
static constexpr unsigned TriesToFit = 8;

static Expected<Program> readUnit(StringRef Unit, llvm::LLVMContext &Context) {
  LF_TRY(C, Case::fromFile(Unit));
  LF_TRY(M, parseIR(C, Context));
  return Program{std::move(M), std::move(C.Tgt)};
}

static std::string writeUnit(const Program &P, size_t MaxSize) {
  std::string Unit =
      Case{printIR(*P.IR, LLVM_VERSION_MAJOR, /*KeepTriple=*/P.Tgt.Triple.empty()), P.Tgt}.file();
  return Unit.size() <= MaxSize ? Unit : "";
}

UnitFuzzer::UnitFuzzer() : Gen(llvm::cantFail(Generator::create(linkedCapabilities(), {}))) {}

Error UnitFuzzer::run(StringRef Unit) {
  llvm::LLVMContext Context;
  LF_TRY(P, readUnit(Unit, Context));
  if (std::optional<Misuse> Mistake = findMisuse(*P.IR, P.Tgt, LLVM_VERSION_MAJOR))
    return makeError(Mistake->Hint);
  return compileInProcess(*P.IR, P.Tgt).takeError();
}

std::string UnitFuzzer::mutate(StringRef Unit, size_t MaxSize, uint64_t Seed) const {
  Random R(Seed);
  llvm::LLVMContext Context;
  std::string Result;
  for (unsigned Tries = 0; Tries < TriesToFit && Result.empty(); ++Tries) {
    std::optional<Program> P;
    if (!R.oneIn(FreshOneIn))
      P = llvm::expectedToOptional(readUnit(Unit, Context));
    if (!P || !Mutator(*Gen).mutate(*P, R))
      P = Gen->generate(R, Context);
    Result = writeUnit(*P, MaxSize);
  }
  return Result;
}

std::string UnitFuzzer::crossOver(StringRef Unit, StringRef Donor, size_t MaxSize,
                                  uint64_t Seed) const {
  Random R(Seed);
  llvm::LLVMContext Context;
  std::optional<Program> P = llvm::expectedToOptional(readUnit(Unit, Context));
  std::optional<Program> Other = llvm::expectedToOptional(readUnit(Donor, Context));
  return P && Other && Mutator(*Gen).crossOver(*P, *Other->IR, R) ? writeUnit(*P, MaxSize) : "";
}

} // namespace lanefuzz
