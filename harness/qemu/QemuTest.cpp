// Code for AArch64 and RISC-V, run under QEMU and compared with the interpreter.
#include "harness/qemu/Qemu.h"
#include "harness/arch/Architecture.h"
#include "harness/arch/Emulation.h"
#include "harness/exec/CheckerFixture.h"
#include "harness/exec/Executors.h"
#include "harness/qemu/MachineCode.h"

namespace lanefuzz {
namespace {

using testing::HasSubstr;

struct Machine {
  const char *Name, *Triple, *Features;
  /// Assembly that copies a vector register to the memory at $0.
  const char *StoresRegister;
};

class Qemu : public Checker, public testing::WithParamInterface<Machine> {
protected:
  void SetUp() override {
    Checker::SetUp();
    Tgt = {GetParam().Triple, "", splitFeatures(GetParam().Features)};
    if (Error Why = Judge.executors().choose({Tgt}).takeError())
      GTEST_SKIP() << errorOf(std::move(Why));
  }
};

constexpr const char *Increment = R"(
  %v = load <vscale x 4 x i32>, ptr %in, align 4
  %w = add <vscale x 4 x i32> %v, splat (i32 1)
  store <vscale x 4 x i32> %w, ptr %out, align 4)";

TEST_P(Qemu, HasAMachineForEachVectorLength) {
  std::vector<unsigned> Lengths;
  for (Executor *Each : Judge.executors().forEachVectorLength({Tgt})) {
    must(Each->features().takeError());
    Lengths.push_back(Each->vectorBits());
    // Every probe is valid assembly, and runs to its end.
    EXPECT_LE(must(Each->faults()).size(), architectureOf(Tgt).emulation()->Faults.size());
  }
  EXPECT_EQ(ArrayRef(Lengths), architectureOf(Tgt).emulation()->Lengths);
}

TEST_P(Qemu, RunsKernelsFunctionsAndPrograms) {
  expectRight(kernel(Increment));
  expectRight(R"(
    define <vscale x 2 x i1> @less(<vscale x 2 x i64> %a, <vscale x 2 x i1> %m, <4 x i16> %f) {
      %c = icmp slt <vscale x 2 x i64> %a, zeroinitializer
      %r = and <vscale x 2 x i1> %c, %m
      ret <vscale x 2 x i1> %r
    })");
  expectRight(R"(
    @format = constant [7 x i8] c"%d %g\0A\00"
    declare i32 @printf(ptr, ...)
    define i32 @main() {
      %n = call i32 @llvm.vscale.i32()
      %r = call i32 (ptr, ...) @printf(ptr @format, i32 %n, double 2.5)
      ret i32 %n
    })");
}

TEST_P(Qemu, HasTheRuntimeHelpers) {
  expectRight(R"(
    define half @narrow(double %x) {
      %r = fptrunc double %x to half
      ret half %r
    }
    define float @widen(half %x) {
      %r = fpext half %x to float
      ret float %r
    }
    define bfloat @shorten(float %x) {
      %r = fptrunc float %x to bfloat
      ret bfloat %r
    }
    define i128 @divide(i128 %x, i128 %y) {
      %r = udiv i128 %x, %y
      ret i128 %r
    }
    define double @remainder.of(double %x, double %y) {
      %r = frem double %x, %y
      ret double %r
    })");
}

TEST_P(Qemu, SeesCodeThatIsWrongOnlyWithLongVectors) {
  std::string Right = kernel(R"(
    %n = call i8 @llvm.vscale.i8()
    store i8 %n, ptr %out)");
  Outcome Seen = check(Right, replaced(Right, "store i8 %n", "%m = and i8 %n, 15\n store i8 %m"));
  ASSERT_EQ(Seen.Result, Verdict::WrongCode) << Seen.Hint;
  unsigned Bits = 16 * architectureOf(Tgt).bitsPerVScale();
  EXPECT_EQ(Seen.Input->VectorBits, Bits);

  std::string Driver = must(driverFor(*parse(Right), Tgt, *Seen.Input));
  EXPECT_EQ(withoutDriver({Right + Driver, Tgt}).Input->VectorBits, Bits);
  EXPECT_NE(compile(Right + Driver), "");
}

TEST_P(Qemu, RunsOnlyAtTheLengthsThatAFunctionAllows) {
  std::string Right = replaced(kernel(Increment), ") {", ") vscale_range(4,4) {");
  expectRight(Right);
  EXPECT_THAT(check(replaced(Right, "(4,4)", "(64,64)"), Right).Hint,
              HasSubstr("no vector length"));
}

TEST_P(Qemu, TellsAStrayReadFromAStrayWrite) {
  std::string Right = kernel(Increment), Beyond = "%far = getelementptr i8, ptr %in, i64 65536\n";
  EXPECT_EQ(check(Right, kernel(Beyond + "load volatile i32, ptr %far" + Increment)).Sig.Text,
            "wrong-code: fault");
  EXPECT_EQ(check(Right, kernel(Beyond + "store i32 1, ptr %far" + Increment)).Sig.Text,
            "wrong-code: stray write");
  expectRight(Right);
}

TEST_P(Qemu, PresetsTheVectorRegisters) {
  Outcome Seen = check(kernel("store i64 0, ptr %out"),
                       kernel("call void asm sideeffect \"" + Twine(GetParam().StoresRegister) +
                              "\", \"r\"(ptr %out)"));
  EXPECT_THAT(Seen.Log, HasSubstr("depends on what the registers or the stack held"));
}

INSTANTIATE_TEST_SUITE_P(
    Architectures, Qemu,
    testing::Values(Machine{"AArch64", "aarch64-unknown-linux-gnu", "+sve", "str d20, [$0]"},
                    Machine{"RISCV", "riscv64-unknown-linux-gnu", "+m,+v",
                            "vsetivli zero, 1, e64, m1, ta, ma; vse64.v v20, ($0)"}),
    [](const auto &Info) { return Info.param.Name; });

TEST_F(Checker, AgnosticLanesAreOnesUnderQemu) {
  Tgt = {"riscv64-unknown-linux-gnu", "", {"+v"}};
  if (Error Why = Judge.executors().choose({Tgt}).takeError())
    GTEST_SKIP() << errorOf(std::move(Why));
  std::string Undisturbed = kernel(R"(
    %v = load <vscale x 2 x i32>, ptr %in, align 4
    %w = call <vscale x 2 x i32> @llvm.riscv.vmacc(<vscale x 2 x i32> %v, i32 3, <vscale x 2 x i32> %v, i64 1, i64 0)
    store <vscale x 2 x i32> %w, ptr %out, align 4)");
  std::string Agnostic = replaced(Undisturbed, "i64 1, i64 0", "i64 1, i64 1");
  expectRight(Undisturbed);
  expectRight(Agnostic);
  EXPECT_EQ(check(Undisturbed, Agnostic).Sig.Text, "wrong-code: wrong value");
}

/// AArch64, with a probe that any machine fails and one that it passes.
class Doubted : public Architecture {
public:
  Doubted() { Tables.Faults = Faults; }
  StringRef defaultTriple() const override { return Real.defaultTriple(); }
  StringRef assemblerFeatures() const override { return Real.assemblerFeatures(); }
  const Emulation *emulation() const override { return &Tables; }

private:
  static constexpr FaultProbe Faults[] = {
      {"CLZ", "it is off by one", "CLZ[WX]r", "mov x0, #1; clz x0, x0", 64},
      {"RBIT", "it does nothing", "RBIT[WX]r", "mov w0, #1; rbit w0, w0", 0x8000'0000}};
  const Architecture &Real = architectureOf({"aarch64"});
  Emulation Tables = *Real.emulation();
};

TEST(Executors, QemuIsDistrustedOnlyForInstructionsWhoseProbeFails) {
  Doubted Arch;
  std::unique_ptr<Executor> Machine = std::move(qemu::makeExecutors(Arch, {}, nullptr).front());
  if (Error Why = Machine->features().takeError())
    GTEST_SKIP() << errorOf(std::move(Why));
  auto Distrusted = [&](StringRef Code) {
    std::string Object = must(qemu::assemble(Arch, (".globl f; f: " + Code + "; ret").str()));
    return must(Machine->distrustedInstruction(must(linkObjects({Object})))).value_or("");
  };
  EXPECT_EQ(Distrusted("rbit x1, x2; clz w3, w4"), "CLZ");
  EXPECT_EQ(Distrusted("rbit x1, x2"), "");
}

TEST(Executors, WithoutEmulationNoOtherArchitectureRuns) {
  EXPECT_THAT(errorOf(Executors("none", nullptr).choose({{"aarch64-linux-gnu"}}).takeError()),
              HasSubstr("needs an emulator"));
}

} // namespace
} // namespace lanefuzz
