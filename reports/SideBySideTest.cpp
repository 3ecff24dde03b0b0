#include "reports/SideBySide.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

TEST(SideBySide, KeepsInstructionsLabelsAndData) {
  EXPECT_THAT(assemblyLines("\t.text\n.LCPI0_0:\n\t.byte\t1 # 0x1\n\t.byte\t2\n\t.zero\t1\n"
                            "\t.zero\t3\nf: // @f\n\t.cfi_startproc\n\tadd\tw0, w0, #1 // =0x1\n"
                            "\t{vex}\tvpdpbusd\t%xmm0, %xmm1\n.Lfunc_end0:\n"),
              testing::ElementsAre(".LCPI0_0:", "  .byte 1,2", "  .zero 4",
                                   "f:", "  add w0, w0, #1", "  {vex} vpdpbusd %xmm0, %xmm1"));
}

TEST(SideBySide, MarksTheLinesThatDiffer) {
  EXPECT_EQ(sideBySide("bad", {"a", "b", "c", "d", "e"}, "good", {"a", "x", "c", "e", "f"}),
            "bad   good\n"
            "a     a\n"
            "b   | x\n"
            "c     c\n"
            "d   <\n"
            "e     e\n"
            "    > f\n");
}

} // namespace
} // namespace lanefuzz
