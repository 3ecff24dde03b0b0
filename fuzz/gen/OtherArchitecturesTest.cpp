// The generator and the mutator, for the architectures that have scalable vectors.
#include "fuzz/gen/Generator.h"
#include "fuzz/gen/Scalable.h"
#include "fuzz/gen/TargetTables.h"
#include "fuzz/mutate/Mutator.h"
#include "harness/exec/CodeChecker.h"
#include "harness/exec/Executors.h"
#include "harness/exec/Witness.h"
#include "harness/interp/TargetModels.h"
#include "harness/ir/FixedLength.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/oracle/Oracle.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

class OtherArchitecture : public testing::TestWithParam<const TargetTables *> {
protected:
  std::string triple() const { return GetParam()->Triples[0].Name.str(); }
  std::unique_ptr<Generator> generator(GeneratorOptions Options = {}) const {
    Options.Triple = triple();
    return must(Generator::create(must(Capabilities::query(Newest, triple())), Options));
  }
  static std::string fileOf(const Program &P) { return Case{printIR(*P.IR, 22), P.Tgt}.file(); }

  Toolchain Newest = must(findToolchain("22"));
  llvm::LLVMContext Context;
};

TEST_P(OtherArchitecture, ProgramsVerifyAndEachOfItsOperationsOccurs) {
  std::unique_ptr<Generator> Gen = generator();
  std::vector<bool> Seen(Gen->operations().size());
  unsigned Scalable = 0;
  auto Check = [&](const Generator &From, unsigned Count) {
    for (unsigned Seed = 0; Seed < Count; ++Seed) {
      Random R(Seed);
      Program P = From.generate(R, Context);
      ASSERT_EQ(errorOf(verifyIR(*P.IR)), "") << fileOf(P);
      std::optional<Misuse> Mistake = findMisuse(*P.IR, P.Tgt, 22);
      ASSERT_FALSE(Mistake) << Mistake->Hint << fileOf(P);
      for (const llvm::Function &F : *P.IR)
        ASSERT_TRUE(!F.isTargetIntrinsic() || GetParam()->Arch.models()->has(F.getIntrinsicID()))
            << F.getName().str();
      Scalable += dependsOnVScale(*P.IR);
      for (unsigned Index : P.Operations)
        Seen[Index] = true;
    }
  };
  constexpr unsigned Count = 8000;
  Check(*Gen, Count);
  EXPECT_GT(Scalable, Count / 10);
  // Some of the common families' operations need hardware that the architecture lacks.
  auto IsOwn = [&](const OperationName &Row) {
    auto IsIn = [&](const std::vector<Operation> &Rows) {
      return llvm::any_of(Rows, [&](const Operation &Each) { return Each.Name == Row.Name; });
    };
    return llvm::any_of(GetParam()->Families,
                        [&](const Family &Own) { return Own.Name == Row.Family; }) ||
           llvm::any_of(GetParam()->Extensions, [&](const FamilyExtension &More) {
             return More.Family == Row.Family && More.Operations && IsIn(More.Operations());
           });
  };
  for (auto [Index, Row] : llvm::enumerate(Gen->operations())) {
    if (!Seen[Index] && IsOwn(Row)) // It is too rare to be sure of among all the families.
      Check(*generator({{Row.Family.str()}}), Count);
    EXPECT_TRUE(Seen[Index] || !IsOwn(Row)) << Row.Family.str() << " " << Row.Name.str();
  }
}

TEST_P(OtherArchitecture, MutantsOfScalableProgramsStayScalable) {
  std::unique_ptr<Generator> Gen = generator();
  unsigned Tried = 0, Mutated = 0;
  for (unsigned Seed = 0; Tried < 200; ++Seed) {
    Random R(Seed), Again(Seed);
    Program Fixed = Gen->generate(Again, Context), P = Gen->generate(R, Context);
    if (!makeFixed(*Fixed.IR, GetParam()->Arch))
      continue;
    ASSERT_EQ(errorOf(verifyIR(*Fixed.IR)), "") << fileOf(P);
    ++Tried;
    Mutated += Mutator(*Gen).mutate(P, R) && dependsOnVScale(*P.IR);
  }
  EXPECT_GT(Mutated, Tried / 2);
}

/// LLVM and QEMU are a second opinion on the models. A wrong model fails on most of its calls, and
/// one of LLVM's own bugs on few.
TEST_P(OtherArchitecture, TheModelsAgreeWithCompiledCode) {
  GeneratorOptions Options{.CPUs = {GetParam()->MainExtensionCPU.str()},
                           .Excluded = {"flow", "strictfp", "half", "bfloat"}};
  for (const Family &Own : GetParam()->Families)
    Options.Families.push_back(Own.Name.str());
  if (Error Why = Executors().choose({{triple(), Options.CPUs[0]}}).takeError())
    GTEST_SKIP() << errorOf(std::move(Why));
  std::unique_ptr<Generator> Gen = generator(Options);
  Oracle Judge(Newest, {});
  unsigned Ran = 0;
  std::vector<std::string> Wrong;
  constexpr unsigned Count = 150;
  for (unsigned Seed = 0; Seed < Count; ++Seed) {
    Random R(Seed);
    Program P = Gen->generate(R, Context);
    Outcome Seen = must(Judge.screen({printIR(*P.IR, 22), P.Tgt}, {.Inputs = Effort::Quick}));
    Ran += Seen.ran();
    // LLVM 22 gets many of these wrong: fixed-partial-reduction-loses-lanes-with-long-sve.ll.
    bool IsKnown = Seen.Input && Seen.Input->VectorBits > 128 &&
                   StringRef(fileOf(P)).contains("partial.reduce.add.v");
    if (Seen.Result == Verdict::WrongCode && !IsKnown)
      Wrong.push_back(fileOf(P) + Seen.Log);
  }
  EXPECT_GT(Ran, Count / 2);
  EXPECT_LE(Wrong.size(), 2U) << llvm::join(Wrong, "\n");
}

INSTANTIATE_TEST_SUITE_P(Each, OtherArchitecture, testing::ValuesIn(allTargetTables().drop_front()),
                         [](const auto &Info) { return Info.param->Name.str(); });

} // namespace
} // namespace lanefuzz
