#include "fuzz/gen/Generator.h"
#include "fuzz/libfuzzer/InProcess.h"
#include "harness/arch/Architecture.h"
#include "harness/ir/Parse.h"
#include "harness/ir/Print.h"
#include "harness/runner/Compiler.h"
#include "harness/testing/Testing.h"
#include "harness/x86/Intrinsics.h"

namespace lanefuzz {
namespace {

void forEachProgram(const GeneratorOptions &Options, unsigned Count,
                    llvm::function_ref<void(const Program &)> Visit) {
  auto Gen = must(Generator::create(linkedCapabilities(), Options));
  for (unsigned Seed = 0; Seed < Count; ++Seed) {
    Random R(Seed);
    llvm::LLVMContext Context;
    Visit(Gen->generate(R, Context));
  }
}

TEST(X86Intrinsic, CallsNearlyAllOfTheTableAndMisusesNone) {
  Target Everything{.CPU = "diamondrapids", .Features = {"+xop", "+avx512vp2intersect", "+widekl"}};
  llvm::StringSet<> Called;
  forEachProgram({{"intrinsic"}, {Everything.CPU}, Everything.Features}, 3000,
                 [&](const Program &P) {
                   ASSERT_EQ(errorOf(verifyIR(*P.IR)), "");
                   std::optional<Misuse> Mistake = findMisuse(*P.IR, P.Tgt, 22);
                   ASSERT_EQ(Mistake ? Mistake->Hint : "", "");
                   for (const llvm::Function &F : *P.IR)
                     if (findX86Intrinsic(F.getName()))
                       Called.insert(F.getName());
                 });
  size_t Vector = llvm::count_if(x86Intrinsics(), [](auto &Row) { return Row.Width != 0; });
  EXPECT_GT(Called.size(), Vector * 95 / 100);
}

TEST(X86Intrinsic, LlcFoldsEachForm) {
  LF_NEED_LLVM(TC, "22");
  Compiler Llc(TC, {});
  for (const char *Family : {"intrinsic", "instruction"}) {
    // Each form is drawn for about one call in nine, and not every instruction has it.
    std::vector<std::string> Missing = {"rrk", "rrkz", "rmk", "rmkz", "rmb", "rmbk", "rmbkz"};
    forEachProgram({{Family}, {"znver4"}}, 100, [&](const Program &P) {
      if (Missing.empty())
        return;
      Case C{printIR(*P.IR, 22), {DefaultTriple, "znver4", {}, 2, {"-asm-show-inst"}}};
      std::string Assembly = must(Llc.compile(C, {Emit::Assembly})).Out;
      llvm::erase_if(Missing,
                     [&](auto &Form) { return StringRef(Assembly).contains(Form + '\n'); });
    });
    EXPECT_THAT(Missing, testing::IsEmpty()) << Family;
  }
}

} // namespace
} // namespace lanefuzz
