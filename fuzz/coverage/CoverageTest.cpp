#include "fuzz/coverage/Coverage.h"
#include "fuzz/coverage/Opcodes.h"
#include "harness/testing/Testing.h"

#include "llvm/MC/MCInstrInfo.h"

namespace lanefuzz {
namespace {

Case vectorCase(StringRef Operation) {
  return {("define <16 x i32> @f(<16 x i32> %a, <16 x i32> %b) {\n %r = " + Operation +
           " <16 x i32> %a, %b\n ret <16 x i32> %r }")
              .str(),
          {DefaultTriple, "skylake-avx512"}};
}

TEST(Coverage, BlocksTrapOnceForAllWorkersAndChangeNoCode) {
  LF_NEED_LLVM(TC, "22");
  Coverage Reached = must(Coverage::create());
  must(Reached.addBlocks(TC));
  Compiler Plain(TC, {}), First(TC, {}), Second(TC, {});
  must(First.trace(*Reached.patchedCode()));
  must(Second.trace(*Reached.patchedCode()));

  uint64_t Before = Reached.blocksReached();
  EXPECT_TRUE(must(First.compile(vectorCase("udiv"))).Out ==
              must(Plain.compile(vectorCase("udiv"))).Out);
  size_t New = First.takeBlocks().size();
  EXPECT_GT(New, 1000U);
  EXPECT_EQ(Reached.blocksReached(), Before + New);
  must(Second.compile(vectorCase("udiv")));
  EXPECT_LT(Second.takeBlocks().size(), New / 20);

  Case Crash{
      "define i32 @f() {\n %r = call i32 @llvm.x86.sse42.crc32.32.32(i32 0, i32 0)\n ret i32 %r }",
      {DefaultTriple}};
  EXPECT_THAT(must(Second.compile(Crash)).Err, testing::HasSubstr("Running pass"));
  EXPECT_GT(Second.takeBlocks().size(), 100U) << "a crash keeps its coverage";

  Coverage Resumed = must(Coverage::create());
  must(Resumed.addBlocks(TC));
  std::string Saved = Reached.save();
  EXPECT_FALSE(Resumed.restore(StringRef(Saved).drop_back()));
  EXPECT_TRUE(Resumed.restore(Saved));
  EXPECT_GE(Resumed.blocksReached(), Reached.blocksReached());
}

TEST(Coverage, NeedsALibraryForBlocks) {
  EXPECT_THAT(errorOf(must(Coverage::create()).addBlocks({.NoFastPath = "only an llc"})),
              testing::HasSubstr("only an llc"));
}

TEST(Coverage, ReadsOpcodesFromEachObjectFormat) {
  LF_NEED_LLVM(TC, "22");
  Compiler Tested(TC, {});
  Disassembler Names;
  ASSERT_LE(Names.instructions().getNumOpcodes(), OpcodeLimit);
  for (const char *Triple : {DefaultTriple, "i686-unknown-linux-gnu", "x86_64-pc-windows-msvc"}) {
    Case C = vectorCase("add");
    C.Tgt.Triple = Triple;
    std::vector<std::string> Emitted;
    for (uint16_t Opcode : OpcodeReader().read(must(Tested.compile(C)).Out))
      Emitted.push_back(Names.instructions().getName(Opcode).str());
    EXPECT_THAT(Emitted, testing::Contains(testing::StartsWith("VPADDDZr"))) << Triple;
  }
}

} // namespace
} // namespace lanefuzz
