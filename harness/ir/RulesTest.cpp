#include "harness/ir/Rules.h"

#include "harness/ir/Parse.h"
#include "harness/testing/Testing.h"

#include "llvm/IR/Module.h"

namespace lanefuzz {
namespace {

using testing::EndsWith;

std::string complaint(const Twine &Call) {
  llvm::LLVMContext Context;
  std::string IR = ("define void @f(<4 x float> %a, <4 x i32> %i, <4 x i1> %k) {\n%r = call " +
                    Call + "\nret void\n}")
                       .str();
  return findBrokenRule(*must(parseIR(IR, Context))).value_or("");
}

TEST(Rules, LaneWiseIntrinsicsNeedOneLaneCount) {
  EXPECT_EQ(complaint("{<4 x float>, <4 x i32>} @llvm.frexp.v4f32.v4i32(<4 x float> %a)"), "");
  EXPECT_EQ(complaint("<2 x float> @llvm.vector.extract.v2f32.v4f32(<4 x float> %a, i64 0)"), "");
  for (const char *Call : {"{<4 x float>, <2 x i32>} @llvm.frexp.v4f32.v2i32(<4 x float> %a)",
                           "<4 x float> @llvm.ldexp.v4f32.v2i32(<4 x float> %a, <2 x i32> poison)",
                           "<4 x float> @llvm.experimental.constrained.ldexp(<4 x float> %a, "
                           "<2 x i32> poison, metadata !\"round.dynamic\", "
                           "metadata !\"fpexcept.strict\")"})
    EXPECT_THAT(complaint(Call), EndsWith("one length"));
}

TEST(Rules, FloatOperationsNeedFloats) {
  EXPECT_EQ(complaint("float @llvm.vector.reduce.fminimum(<4 x float> %a)"), "");
  EXPECT_EQ(complaint("<4 x i32> @llvm.vp.ctpop(<4 x i32> %i, <4 x i1> %k, i32 4)"), "");
  for (const char *Call : {"i32 @llvm.vector.reduce.fminimum(<4 x i32> %i)",
                           "<4 x i32> @llvm.vp.fneg(<4 x i32> %i, <4 x i1> %k, i32 4)",
                           "<4 x i32> @llvm.vp.sqrt(<4 x i32> %i, <4 x i1> %k, i32 4)"})
    EXPECT_THAT(complaint(Call), EndsWith("floating-point elements"));
}

} // namespace
} // namespace lanefuzz
