#include "harness/ir/Key.h"
#include "harness/ir/Parse.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

Finding broad(std::vector<std::string> Key, StringRef Kind = "split") {
  return {.Sig = {.Text = "crash: split", .Kind = Kind.str(), .Broad = true},
          .Key = std::move(Key),
          .LLVM = "22.1.8"};
}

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

TEST(Key, ABroadSignatureIsSplitByItsOperations) {
  Finding Shuffle = broad({"shufflevector i1", "icmp i8", "zext i1 i8"});
  EXPECT_TRUE(sameBug(Shuffle, broad({"shufflevector i1", "trunc i16 i1", "-O1"})));
  EXPECT_FALSE(sameBug(Shuffle, broad({"select i1"})));
  EXPECT_FALSE(sameBug(Shuffle, broad(Shuffle.Key, "another frame")));
  EXPECT_TRUE(sameBug(broad({"udiv i16"}), broad({"udiv i64"})));
  EXPECT_TRUE(sameBug(Shuffle, broad({}))) << "an unreduced case has only its signature";
}

TEST(Key, TypesTellWrongValuesApartButNotCrashes) {
  Finding A = broad({"shufflevector i1"}), B = broad({"shufflevector i8"});
  EXPECT_TRUE(sameBug(A, B));
  A.Result = B.Result = Verdict::WrongCode;
  EXPECT_FALSE(sameBug(A, B));
  A.Key = {"bitcast bfloat i1", "select bfloat"};
  B.Key = {"bitcast bfloat i1", "zext i1 i8"};
  EXPECT_TRUE(sameBug(A, B));
}

TEST(Key, OneRangeOfReleasesNeedsLessInCommon) {
  Finding A = broad({"udiv i8", "select i8"}), B = broad({"udiv i8", "and i8"});
  A.Releases = B.Releases = {{"19.1.7", Verdict::Crash, true}, {"22.1.8", Verdict::Crash, true}};
  EXPECT_FALSE(sameBug(A, B)) << "many bugs are in every release";
  A.Releases[0] = {"19.1.7", Verdict::Ok};
  EXPECT_FALSE(sameBug(A, B));
  B.Releases = A.Releases;
  EXPECT_TRUE(sameBug(A, B));
}

TEST(Key, AKnownPlaceOrInstructionNeedsLessInCommon) {
  Finding A = broad({"bitcast i65 i1", "select i8"}),
          B = broad({"bitcast i65 i1", "sitofp i1 float"});
  EXPECT_FALSE(sameBug(A, B));
  Finding C = A, D = B;
  C.Sig.Frame = D.Sig.Frame = "llvm::f";
  EXPECT_TRUE(sameBug(C, D));
  A.Result = B.Result = Verdict::BadMachineCode;
  A.Sig.Operation = B.Sig.Operation = "MOV32ri64";
  EXPECT_TRUE(sameBug(A, B));
}

TEST(Key, ANarrowSignatureIsOneBugUnlessReleasesDisagree) {
  Finding A = broad({"select bfloat"}), B = broad({"llvm.maxnum bfloat"});
  A.Sig.Broad = B.Sig.Broad = false;
  EXPECT_TRUE(sameBug(A, B));
  A.Releases = {{"19.1.7", Verdict::Crash, true}};
  B.Releases = {{"19.1.7", Verdict::Unsupported}};
  EXPECT_TRUE(sameBug(A, B));
  B.Releases[0].Result = Verdict::Ok;
  EXPECT_FALSE(sameBug(A, B) || sameBug(B, A)) << "19 has only one of them";
  B.Key.push_back(A.Key[0]);
  EXPECT_TRUE(sameBug(A, B));
  B.Sig.Text = "crash: other";
  EXPECT_FALSE(sameBug(A, B));
}

TEST(Key, StrictOperationsOnBfloatAreOneBug) {
  std::string Strict = "llvm.experimental.constrained.";
  EXPECT_TRUE(sameBug(broad({Strict + "fadd bfloat"}), broad({Strict + "ceil bfloat"})));
  EXPECT_FALSE(sameBug(broad({Strict + "fadd float"}), broad({Strict + "ceil float"})));
}

TEST(Key, DescribesTheOperationsThatMatter) {
  EXPECT_EQ(describeKey({"-O0", "llvm.experimental.vector.compress half", "icmp i8", "type i8"}),
            "vector.compress of half");
  EXPECT_EQ(describeKey({"bitcast i1 half", "type i1"}), "bitcast of i1 to half");
  EXPECT_EQ(describeKey({"type i256"}), "i256");
  EXPECT_EQ(describeKey({"add i8", "mul i8", "or i8", "sub i8"}), "");
  EXPECT_EQ(describeKey({"llvm.fma float", "select float"}, "wrong value: float from select"),
            "fma of float");
}

bool areVariants(const Finding &A, const Finding &B) {
  return llvm::any_of(variantGroups(A), [&](const std::string &Group) {
    return llvm::is_contained(variantGroups(B), Group);
  });
}

TEST(Key, AnOddWidthIsNotCoveredByAnOrdinaryOne) {
  EXPECT_FALSE(keyCovers({"add i8", "type i8"}, {"type i3"}));
  EXPECT_TRUE(keyCovers({"add i8", "type i5"}, {"type i3"}));
}

TEST(Key, NamesAFunctionsSettings) {
  EXPECT_EQ(describeKey(findingKey(Case{"define preserve_allcc void @f() { ret void }"})),
            "preserve_allcc");
  EXPECT_THAT(findingKey(Case{R"(define void @f() "zero-call-used-regs"="all" { ret void })"}),
              testing::Contains("zero-call-used-regs"));
}

TEST(Key, FormsOfAnX86IntrinsicAreOneOperation) {
  Finding A = broad({"llvm.x86.avx512.pternlog.d.128 i32"}),
          B = broad({"llvm.x86.avx512.pternlog.q.512 i64"});
  EXPECT_TRUE(sameBug(A, B));
  EXPECT_FALSE(sameBug(A, broad({"llvm.x86.avx512.psllv.d.512 i32"})));
}

TEST(Key, KindredOperationsAreOne) {
  EXPECT_TRUE(sameBug(broad({"llvm.fma float"}), broad({"llvm.x86.avx512.vfmadd.f64 double"})));
  EXPECT_TRUE(sameBug(broad({"and i16"}), broad({"or i16"})));
}

TEST(Key, TheBitsOfABfloatMatter) {
  EXPECT_EQ(describeKey({"and i16", "bitcast bfloat i16"}, "i16 from and"),
            "bitcast of bfloat to i16");
  EXPECT_FALSE(keyCovers({"and i16", "bitcast i8 i16"}, {"and i16", "bitcast bfloat i16"}));
}

TEST(Key, TwoPlacesAreOneBugOnlyIfAllElseIsTheSame) {
  Finding A = broad({"uitofp i64 float"}, "signal at 1"),
          B = broad({"trunc i128 i64", "uitofp i64 float"}, "signal at 2");
  EXPECT_FALSE(sameBug(A, B));
  A.Releases = B.Releases = {{"19.1.7", Verdict::Ok}, {"22.1.8", Verdict::Crash, true}};
  EXPECT_TRUE(sameBug(A, B));
}

TEST(Key, VariantsDifferOnlyInTypes) {
  auto Narrow = [](StringRef Kind, const std::string &Entry) {
    return Finding{.Sig = {.Kind = Kind.str()}, .Key = {Entry}};
  };
  Finding Half = Narrow("Constant", "select half");
  EXPECT_TRUE(areVariants(Half, Narrow("Constant", "select double")));
  EXPECT_FALSE(areVariants(Half, Narrow("Constant", "fadd half")));
  EXPECT_FALSE(areVariants(Half, Narrow("load", "select half")));
  Finding Sum = Narrow("Constant", "fadd half");
  Sum.Sig.Text = Half.Sig.Text = "crash: Cannot select: f16 = Constant";
  EXPECT_TRUE(areVariants(Half, Sum));
  EXPECT_FALSE(areVariants(broad({"select half"}), broad({"select float"})));
}

TEST(Key, VariantsFailOnOneIntrinsicThatTheSameReleasesCompile) {
  Finding A = broad({"llvm.frexp double", "extractvalue i32"}, "a signal"),
          B = broad({"llvm.frexp float", "sitofp i8 float"}, "Cannot select");
  A.Releases = B.Releases = {{"19.1.7", Verdict::Ok}, {"22.1.8", Verdict::Crash, true}};
  EXPECT_TRUE(areVariants(A, B));
  B.Key.emplace_back("llvm.ctlz i8");
  EXPECT_TRUE(areVariants(A, B));
  B.Releases[0].Result = Verdict::Crash;
  EXPECT_FALSE(areVariants(A, B));
}

TEST(Key, VariantsShareACallingConvention) {
  Finding A = broad({"fadd float", "preserve_allcc"}), B = broad({"and i8", "preserve_allcc"});
  A.Releases = B.Releases = {{"19.1.7", Verdict::Ok}, {"22.1.8", Verdict::Crash, true}};
  EXPECT_TRUE(areVariants(A, B));
}

TEST(Key, VariantsWithoutIntrinsicsDieInOnePlace) {
  Finding A = broad({"fadd bfloat"}), B = broad({"select bfloat"});
  A.Releases = B.Releases = {{"19.1.7", Verdict::Ok}, {"22.1.8", Verdict::Crash, true}};
  A.Sig.Site = B.Sig.Site = "8f6-a6e";
  EXPECT_TRUE(areVariants(A, B));
  B.Sig.Site = "111-a6e";
  EXPECT_FALSE(areVariants(A, B));
}

TEST(Key, OneStackAndOneRangeOfReleasesIsOneBug) {
  Finding A = broad({"type i24"}, "signal at 1"), B = broad({"llvm.masked.load i8"}, "signal at 1");
  A.Releases = B.Releases = {{"19.1.7", Verdict::Ok}, {"22.1.8", Verdict::Crash, true}};
  A.Sig.Site = B.Sig.Site = "1-2-3-4";
  EXPECT_TRUE(sameBug(A, B));
  B.Sig.Site = "1-5-3-4";
  EXPECT_FALSE(sameBug(A, B));
}

TEST(Key, AnAccessThatIsNotPlainIsAnOperation) {
  EXPECT_EQ(describeKey(findingKey({R"(
define i24 @f(ptr %p) {
  %x = load i24, ptr %p, !nontemporal !{i32 1}
  ret i24 %x
})"})),
            "nontemporal.load of i24");
}

TEST(Key, AProgramCoversTheOperationsThatItHas) {
  EXPECT_TRUE(keyCovers({"add i8", "udiv i16", "type i8"}, {"udiv i32", "zext i8 i32"}));
  EXPECT_FALSE(keyCovers({"add i8", "zext i8 i32"}, {"udiv i32", "zext i8 i32"}));
}

} // namespace
} // namespace lanefuzz
