#include "harness/bochs/KnownFaults.h"

#include "harness/bochs/Bochs.h"
#include "harness/bochs/Distrust.h"
#include "harness/executor/ProcessExecutor.h"
#include "harness/testing/Testing.h"

#include <re2/re2.h>

namespace lanefuzz::bochs {
namespace {

using protocol::RunEnd;

LinkedImage imageOf(const Twine &Text) {
  LinkedImage Image{must(Assembler().assemble((Text + "\nret").str()))};
  Image.Text = {{protocol::ImageAddress, Image.Bytes.size()}};
  return Image;
}

protocol::RunResult run(Executor &Machine, const LinkedImage &Image) {
  return must(Machine.run(Image, {{{protocol::ImageAddress}}})).at(0).End;
}

class InBochs : public testing::Test {
protected:
  void SetUp() override {
    if (Error Why = Machine->features().takeError())
      GTEST_SKIP() << "Bochs cannot be used: " << errorOf(std::move(Why));
  }

  std::unique_ptr<Executor> Machine = distrustEmulator(makeExecutor());
};

TEST(KnownFaults, EveryProbeHasAnInstructionOfItsRow) {
  Assembler Tool;
  for (const KnownFault &Row : knownFaults()) {
    RE2 Opcodes(Row.Opcodes.str());
    auto IsOfRow = [&](unsigned Op) { return RE2::FullMatch(Tool.opcodeName(Op).str(), Opcodes); };
    EXPECT_TRUE(llvm::any_of(Tool.find(imageOf(Row.Probe), IsOfRow), [&](const Instruction &I) {
      return !Row.Applies || Row.Applies(I);
    })) << Row.Name.str();
  }
}

/// A real CPU shows that a probe's expected value is right. It may lack the instruction.
TEST(KnownFaults, ProbesPassOnThisCPU) {
  std::unique_ptr<Executor> Native = makeNativeExecutor();
  unsigned Passed = 0;
  for (const KnownFault &Row : knownFaults()) {
    protocol::RunResult End = must(runProbe(*Native, imageOf(Row.Probe)));
    if (End.How == RunEnd::IllegalInstruction || Row.InHardware)
      continue;
    EXPECT_EQ(End.How, RunEnd::Returned) << Row.Name.str();
    EXPECT_EQ(End.Value, Row.Expected) << Row.Name.str();
    ++Passed;
  }
  if (!Passed)
    GTEST_SKIP() << "this CPU has none of the instructions";
}

TEST_F(InBochs, EveryWorkaroundPassesItsProbe) {
  for (const KnownFault &Row : knownFaults()) {
    if (!Row.Workaround)
      continue;
    LinkedImage Probe = imageOf(Row.Probe);
    EXPECT_EQ(must(runProbe(*Machine, Probe)).Value, Row.Expected) << Row.Name.str();
    EXPECT_EQ(must(Machine->distrustedInstruction(Probe)), std::nullopt) << Row.Name.str();
  }
}

TEST_F(InBochs, AWorkaroundKeepsRegistersFlagsAndRelativeAddresses) {
  EXPECT_EQ(run(*Machine, imageOf(R"(
    mov eax, 7; vmovd xmm0, eax; vmovd xmm2, eax; stc
    vcvtne2ps2bf16 xmm1, xmm1, [rip + 1f]
    vpaddd xmm0, xmm0, xmm2; vpunpckldq xmm0, xmm0, xmm1; vmovq rax, xmm0; adc rax, 0; ret
    1: .long 0x40400000, 0, 0, 0)"))
                .Value,
            0x4040'0000'000fU);
}

TEST_F(InBochs, AFaultInAWorkaroundIsAtTheOriginalInstruction) {
  protocol::RunResult End = run(*Machine, imageOf("nop; vcvtne2ps2bf16 xmm1, xmm1, [rax]"));
  EXPECT_EQ(End.How, RunEnd::ReadFault);
  EXPECT_EQ(End.Instruction, protocol::ImageAddress + 1);
}

/// Every run gives Value, so each probe passes or fails by what it expects.
struct Constant : Executor {
  explicit Constant(uint64_t Value) : Value(Value) {}
  std::string name() const override { return "constant"; }
  Expected<const llvm::StringSet<> &> features() override { return None; }
  Expected<std::vector<RunOutput>> run(const LinkedImage &, ArrayRef<RunInput>) override {
    return std::vector<RunOutput>{{{RunEnd::Returned, Value}}};
  }
  uint64_t Value;
  llvm::StringSet<> None;
};

TEST(Distrust, FollowsTheProbe) {
  auto Distrusts = [](uint64_t ProbeGives, StringRef Code) {
    return must(distrustEmulator(std::make_unique<Constant>(ProbeGives))
                    ->distrustedInstruction(imageOf(Code)))
        .has_value();
  };
  constexpr uint64_t Right = 0x8001;
  EXPECT_TRUE(Distrusts(0, "kshiftlw k1, k2, 15"));
  EXPECT_FALSE(Distrusts(Right, "kshiftlw k1, k2, 15"));
  EXPECT_FALSE(Distrusts(0, "kshiftlw k1, k2, 14"));
  EXPECT_TRUE(Distrusts(Right, ".byte 0x62, 0xf7, 0x7c, 0x48, 0xff, 0xc0"));
}

TEST(Distrust, HoldsHardwareOnlyAgainstItsOwnRows) {
  std::unique_ptr<Executor> Machine = distrustHardware(std::make_unique<Constant>(1));
  EXPECT_FALSE(must(Machine->distrustedInstruction(imageOf("kshiftlw k1, k2, 15"))));
  EXPECT_EQ(must(Machine->distrustedInstruction(imageOf("vdpbf16ps zmm0, zmm1, zmm2"))),
            "VDPBF16PS");
}

} // namespace
} // namespace lanefuzz::bochs
