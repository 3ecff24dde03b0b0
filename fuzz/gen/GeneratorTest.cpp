#include "fuzz/gen/Generator.h"

#include "fuzz/gen/Defined.h"
#include "fuzz/gen/Filter.h"
#include "fuzz/gen/TargetTables.h"
#include "harness/arch/Architecture.h"
#include "harness/exec/Executors.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/testing/Testing.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace lanefuzz {
namespace {

using testing::Contains;
using testing::HasSubstr;

Capabilities newest() { return must(Capabilities::query(must(findToolchain("22")))); }

void forPrograms(const Generator &Gen, unsigned Count, llvm::function_ref<void(Program &)> Check) {
  llvm::LLVMContext Context;
  for (unsigned Seed = 0; Seed < Count && !testing::Test::HasFailure(); ++Seed) {
    Random R(Seed);
    Program P = Gen.generate(R, Context);
    Check(P);
    if (testing::Test::HasFailure())
      ADD_FAILURE() << "seed " << Seed << "\n" << Case{printIR(*P.IR, 22), P.Tgt}.file();
  }
}

std::string misuseOf(const Program &P, unsigned Major) {
  std::optional<Misuse> Found = findMisuse(*P.IR, P.Tgt, Major);
  return Found ? Found->Hint : "";
}

TEST(Generator, ProgramsVerifyAndEveryOperationOccurs) {
  auto Gen = must(Generator::create(newest(), {}));
  std::vector<bool> Seen(Gen->operations().size());
  auto Check = [&](Program &P) {
    EXPECT_EQ(errorOf(verifyIR(*P.IR)), "");
    EXPECT_EQ(misuseOf(P, 22), "");
    for (unsigned Index : P.Operations)
      Seen[Index] = true;
  };
  forPrograms(*Gen, 12000, Check);
  // Some operations are too rare to be sure of among all the families.
  for (auto [Index, Row] : llvm::enumerate(Gen->operations())) {
    if (!Seen[Index])
      forPrograms(*must(Generator::create(newest(), {{Row.Family.str()}})), 5000, Check);
    EXPECT_TRUE(Seen[Index]) << Row.Family.str() << " " << Row.Name.str();
  }
}

TEST(Generator, AProgramHasTheLayoutThatItsTextGets) {
  forPrograms(*must(Generator::create(newest(), {})), 100, [](Program &P) {
    llvm::LLVMContext Context;
    Case Written{printIR(*P.IR, 22), P.Tgt};
    EXPECT_THAT(Written.IR, testing::Not(HasSubstr("target datalayout")));
    EXPECT_EQ(P.IR->getDataLayoutStr(), must(parseIR(Written, Context))->getDataLayoutStr());
  });
}

TEST(Generator, EmphasisMakesAnOperationMoreFrequent) {
  auto Gen = must(Generator::create(newest(), {}));
  unsigned Index = llvm::find_if(Gen->operations(),
                                 [](const OperationName &Row) {
                                   return Row.Family == "int" && Row.Name == "divide";
                                 }) -
                   Gen->operations().begin();
  auto Uses = [&] {
    unsigned Count = 0;
    forPrograms(*Gen, 2000, [&](Program &P) { Count += llvm::is_contained(P.Operations, Index); });
    return Count;
  };
  unsigned Plain = Uses();
  std::vector<double> Factors(Gen->operations().size(), 1);
  Factors[Index] = 6;
  Gen->emphasize(Factors);
  EXPECT_GT(Plain, 0U);
  EXPECT_GT(Uses(), 3 * Plain);
}

TEST(Generator, SomeProgramsOverwriteEachKindOfInput) {
  std::set<llvm::Intrinsic::ID> Overwritten;
  forPrograms(*must(Generator::create(newest(), {{"mask"}})), 2000, [&](Program &P) {
    for (llvm::Instruction &I : llvm::instructions(*P.IR->getFunction(KernelName)))
      if (isInputRead(I) && llvm::any_of(I.getOperand(0)->users(), [](llvm::User *Other) {
            return llvm::cast<llvm::Instruction>(Other)->mayWriteToMemory() &&
                   Other->getType()->isVoidTy();
          }))
        Overwritten.insert(llvm::isa<llvm::LoadInst>(I)
                               ? llvm::Intrinsic::not_intrinsic
                               : llvm::cast<llvm::CallInst>(I).getIntrinsicID());
  });
  EXPECT_THAT(Overwritten, testing::UnorderedElementsAre(
                               llvm::Intrinsic::not_intrinsic, llvm::Intrinsic::masked_load,
                               llvm::Intrinsic::masked_gather, llvm::Intrinsic::masked_expandload));
}

TEST(Generator, OperationNamesAreUnique) {
  auto Gen = must(Generator::create(newest(), {}));
  std::set<std::pair<StringRef, StringRef>> Names;
  for (const OperationName &Row : Gen->operations())
    EXPECT_TRUE(Names.emplace(Row.Family, Row.Name).second) << Row.Name.str();
}

TEST(Generator, UsesOnlyWhatEachReleaseKnows) {
  for (const Toolchain &TC : installedToolchains()) {
    Capabilities Known = must(Capabilities::query(TC));
    forPrograms(*must(Generator::create(Known, {})), 1000, [&](Program &P) {
      EXPECT_EQ(errorOf(Known.check(P.Tgt)), "") << TC.Version;
      EXPECT_EQ(misuseOf(P, TC.Major), "") << TC.Version;
      for (const llvm::Function &F : *P.IR)
        EXPECT_TRUE(!F.isIntrinsic() ||
                    Known.Intrinsics.contains(llvm::Intrinsic::getBaseName(F.getIntrinsicID())))
            << TC.Version << " " << F.getName().str();
    });
  }
}

TEST(Generator, ASeedGivesOneProgramWhateverCameBefore) {
  auto Gen = must(Generator::create(newest(), {}));
  auto Other = must(Generator::create(newest(), {}));
  unsigned Seed = 0;
  std::set<std::string> Texts;
  forPrograms(*Gen, 200, [&](Program &P) {
    llvm::LLVMContext Fresh;
    Random R(Seed++);
    Program Again = Other->generate(R, Fresh);
    EXPECT_EQ(printIR(*P.IR), printIR(*Again.IR));
    EXPECT_EQ(P.Tgt, Again.Tgt);
    Texts.insert(printIR(*P.IR));
  });
  EXPECT_EQ(Texts.size(), 200U);
}

TEST(Generator, KeepsToTheNamedFamilyAndTarget) {
  for (const auto &Row :
       llvm::concat<const lanefuzz::Family>(commonFamilies(), allTargetTables()[0]->Families)) {
    StringRef Family = Row.Name;
    auto Gen = must(Generator::create(newest(), {{Family.str()}, {"znver4"}, {"-avx512vl"}}));
    unsigned Own = 0;
    forPrograms(*Gen, 100, [&](Program &P) {
      EXPECT_EQ(P.Tgt.CPU, "znver4");
      EXPECT_THAT(P.Tgt.Features, testing::ElementsAre("-avx512vl"));
      EXPECT_EQ(misuseOf(P, 22), "");
      for (unsigned Index : P.Operations) {
        EXPECT_THAT((std::array<StringRef, 2>{Family, "flow"}),
                    Contains(Gen->operations()[Index].Family));
        Own += Gen->operations()[Index].Family == Family;
      }
    });
    EXPECT_GE(Own, Family == "loop" ? 100U : 200U) << Family.str();
  }
}

TEST(Generator, DrawsManyTargetsAndZnver4MostOften) {
  std::map<std::string, unsigned> CPUs;
  std::set<std::string> Words;
  forPrograms(*must(Generator::create(newest(), {})), 2000, [&](Program &P) {
    CPUs[P.Tgt.CPU] += P.Tgt.Features.empty();
    for (std::string &Word : P.Tgt.args())
      Words.insert(std::move(Word));
  });
  EXPECT_EQ(llvm::max_element(CPUs, llvm::less_second())->first, "znver4");
  EXPECT_THAT(Words, testing::IsSupersetOf(
                         {"-mcpu=haswell", "-mcpu=diamondrapids", "-mattr=+avx512f", "-O0", "-O3",
                          "-verify-machineinstrs", "-mtriple=x86_64-pc-windows-msvc",
                          "-mtriple=i686-unknown-linux-gnu"}));
}

TEST(Generator, TheHostShareCanRunHere) {
  Executors Machines;
  auto CanRun = [&](const Target &Tgt) { return Machines.canRun({Tgt}); };
  forPrograms(*must(Generator::create(newest(), {.HostShare = 1}, CanRun)), 500, [&](Program &P) {
    EXPECT_EQ(P.Tgt.Triple, DefaultTriple);
    EXPECT_TRUE(Machines.canRun({P.Tgt}));
  });
}

TEST(Generator, SharesItsProgramsAmongAListOfCPUs) {
  std::map<std::string, unsigned> Counts;
  forPrograms(*must(Generator::create(newest(), {.CPUs = {"haswell", "znver4"}})), 400,
              [&](Program &P) { ++Counts[P.Tgt.CPU]; });
  EXPECT_THAT(Counts, testing::ElementsAre(testing::Pair("haswell", testing::Gt(150)),
                                           testing::Pair("znver4", testing::Gt(150))));
}

TEST(Generator, TheOrdinaryProfileHasOnlyWhatFrontEndsEmit) {
  forPrograms(*must(Generator::create(newest(), {.OrdinaryOnly = true})), 1000, [](Program &P) {
    EXPECT_NE(P.Tgt.CPU, "");
    EXPECT_THAT(P.Tgt.Features, testing::IsEmpty());
    EXPECT_THAT(P.Tgt.Triple, testing::StartsWith("x86_64"));
    EXPECT_THAT(printIR(*P.IR),
                testing::Not(testing::ContainsRegex(
                    "<[1357] x |x i(2|3|4|7|24|128)>| i(3|7|24|33) |regcall|[.]fix[.]")));
  });
}

TEST(Generator, MostProgramsAreOrdinaryByDefaultButNotAll) {
  unsigned Ordinary = 0;
  forPrograms(*must(Generator::create(newest(), {})), 1000,
              [&](Program &P) { Ordinary += isOrdinaryIR(*P.IR) && isOrdinary(P.Tgt); });
  EXPECT_GT(Ordinary, 550U);
  EXPECT_LT(Ordinary, 850U);
}

TEST(Generator, LeavesOutWhatIsExcluded) {
  auto Gen = must(
      Generator::create(newest(), {.Excluded = {"bfloat", "strictfp", "udiv", "masked", "flow"}}));
  forPrograms(*Gen, 1000, [](Program &P) {
    EXPECT_THAT(printIR(*P.IR),
                testing::Not(testing::ContainsRegex("bfloat|strictfp|= udiv|llvm.masked|@helper")));
  });
  EXPECT_THAT(errorOf(Generator::create(newest(), {.Excluded = {"bflot"}})), HasSubstr("'bflot'"));
  EXPECT_THAT(errorOf(Generator::create(newest(), {.Excluded = {"ret"}})), HasSubstr("hardly any"));
  EXPECT_THAT(errorOf(Generator::create(newest(), {.Families = {"int"}, .Excluded = {"int"}})),
              HasSubstr("no family"));
}

TEST(Generator, RefusesUnknownNames) {
  EXPECT_THAT(errorOf(Generator::create(newest(), {{"maks"}})), HasSubstr("'maks'"));
  EXPECT_THAT(errorOf(Generator::create(newest(), {.CPUs = {"znver44"}})), HasSubstr("znver44"));
  EXPECT_THAT(errorOf(Generator::create(newest(), {.Features = {"+avx513"}})), HasSubstr("avx513"));
}

} // namespace
} // namespace lanefuzz
