#include "harness/ir/Key.h"
#include "harness/ir/Parse.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

TEST(Key, NamesOperationsTypesAndFlags) {
  llvm::LLVMContext Context;
  auto M = must(parseIR(R"(
define <4 x half> @f(ptr %p) {
  %x = load <4 x float>, ptr %p
  %a = call <4 x float> @llvm.fabs.v4f32(<4 x float> %x)
  %h = fptrunc <4 x float> %a to <4 x half>
  ret <4 x half> %h
})",
                        Context));
  EXPECT_THAT(findingKey(*M, {DefaultTriple, "", {"+f16c"}, 0}),
              testing::ElementsAre("-O0", "-mattr=+f16c", "fptrunc float half", "llvm.fabs float",
                                   "type float", "type half"));
}

TEST(Key, IsReadAsItWasWritten) {
  for (const char *Text : {"fptrunc float half", "type i1", "-mattr=+avx2", "preserve_allcc"})
    EXPECT_EQ(KeyEntry(Text).text(), Text);
  EXPECT_EQ(KeyEntry("zext i1 i8"), KeyEntry(KeyEntry::Operation, "zext", {"i1", "i8"}));
}

TEST(Key, TheMainEntriesLeaveOutGlue) {
  EXPECT_EQ(joinKey(mainEntries({"-O0", "icmp i8", "select i8", "type i8"})), "select i8");
  EXPECT_EQ(joinKey(mainEntries({"icmp i8", "type i8"})), "icmp i8");
  EXPECT_EQ(joinKey(mainEntries({"-O0", "type i256"})), "type i256");
}

TEST(Key, AnOddWidthIsNotCoveredByAnOrdinaryOne) {
  EXPECT_FALSE(keyCovers({"add i8", "type i8"}, {"type i3"}));
  EXPECT_TRUE(keyCovers({"add i8", "type i5"}, {"type i3"}));
}

TEST(Key, NamesAFunctionsSettings) {
  EXPECT_EQ(joinKey(findingKey(Case{"define preserve_allcc void @f() { ret void }"})),
            "preserve_allcc");
  EXPECT_THAT(findingKey(Case{R"(define void @f() "zero-call-used-regs"="all" { ret void })"}),
              testing::Contains("zero-call-used-regs"));
}

TEST(Key, FormsOfAnIntrinsicAndKindredOperationsAreOne) {
  EXPECT_EQ(generalized("llvm.x86.avx512.pternlog.d.128 i32"),
            generalized("llvm.x86.avx512.pternlog.q.512 i64"));
  EXPECT_NE(generalized("llvm.x86.avx512.pternlog.d.128 i32"),
            generalized("llvm.x86.avx512.psllv.d.512 i32"));
  EXPECT_EQ(generalized("llvm.fma float"), generalized("llvm.x86.avx512.vfmadd.f64 double"));
  EXPECT_EQ(generalized("and i16"), generalized("or i16"));
}

TEST(Key, TheBitsOfABfloatMatter) {
  EXPECT_FALSE(keyCovers({"and i16", "bitcast i8 i16"}, {"and i16", "bitcast bfloat i16"}));
}

TEST(Key, AnAccessThatIsNotPlainIsAnOperation) {
  EXPECT_EQ(joinKey(findingKey({R"(
define i24 @f(ptr %p) {
  %x = load i24, ptr %p, !nontemporal !{i32 1}
  ret i24 %x
})"})),
            "nontemporal.load i24, type i24");
}

TEST(Key, AProgramCoversTheOperationsThatItHas) {
  EXPECT_TRUE(keyCovers({"add i8", "udiv i16", "type i8"}, {"udiv i32", "zext i8 i32"}));
  EXPECT_FALSE(keyCovers({"add i8", "zext i8 i32"}, {"udiv i32", "zext i8 i32"}));
}

} // namespace
} // namespace lanefuzz
