// Generated and mutated programs against the reference interpreter.
#include "fuzz/mutate/Mutator.h"

#include "harness/interp/Interpreter.h"
#include "harness/ir/Print.h"
#include "harness/model/Case.h"
#include "harness/testing/Testing.h"

#include "llvm/Transforms/Utils/Cloning.h"

namespace lanefuzz {
namespace {

class WellDefined : public testing::Test {
protected:
  void run(const Program &P) {
    // The interpreter has only 64-bit pointers, but an i686 program must be well defined too.
    std::unique_ptr<llvm::Module> M = llvm::CloneModule(*P.IR);
    bool Is32Bit = M->getDataLayout().getPointerSize() != 8;
    if (Is32Bit)
      M->setDataLayout("");
    const llvm::Function &Kernel = *M->getFunction(KernelName);
    ++Programs;
    if (Kernel.hasFnAttribute(CompileOnlyAttribute))
      return;
    ++Runnable;
    Random &Inputs = Is32Bit ? InputsFor32Bit : R;
    interp::Run Result =
        interp::Interpreter(Kernel).run({Inputs.bits(), Inputs.pick(interp::BasicStyles)});
    Finished += Result.How == interp::Status::Finished;
    ASSERT_NE(Result.How, interp::Status::Undefined) << Result.Why << "\n" << printIR(*P.IR, 22);
    if (Result.How != interp::Status::Finished)
      ++Reasons[Result.Why];
  }

  void expectNearlyAllFinished() {
    EXPECT_GT(Runnable, Programs * 3 / 4);
    EXPECT_GT(Finished, Runnable * 0.998) << testing::PrintToString(Reasons);
  }

  std::unique_ptr<Generator> Gen =
      must(Generator::create(must(Capabilities::query(must(findToolchain("22")))), {}));
  llvm::LLVMContext Context;
  Random R{1}, InputsFor32Bit{1};
  unsigned Programs = 0, Runnable = 0, Finished = 0;
  std::map<std::string, unsigned> Reasons;
};

TEST_F(WellDefined, GeneratedProgramsRun) {
  while (Programs < 4000 && !HasFailure())
    run(Gen->generate(R, Context));
  expectNearlyAllFinished();
}

TEST_F(WellDefined, ExpressionsRun) {
  Gen = must(Generator::create(Gen->capabilities(), {{"expression"}}));
  while (Programs < 2500 && !HasFailure())
    run(Gen->generate(R, Context));
  expectNearlyAllFinished();
}

TEST_F(WellDefined, MutantsRun) {
  Mutator Changer(*Gen);
  while (Programs < 4000 && !HasFailure()) {
    Program P = Gen->generate(R, Context);
    for (unsigned Left = 8; Left && !HasFailure(); --Left) {
      if (!(R.oneIn(4) ? Changer.crossOver(P, *Gen->generate(R, Context).IR, R)
                       : Changer.mutate(P, R)))
        break;
      run(P);
    }
  }
  expectNearlyAllFinished();
}

} // namespace
} // namespace lanefuzz
