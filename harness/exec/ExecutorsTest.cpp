// The contract of Executor.h, on each real executor, and the choice among executors.
#include "harness/exec/Executors.h"

#include "harness/arch/Architecture.h"
#include "harness/exec/CodeChecker.h"
#include "harness/ir/Parse.h"
#include "harness/runner/Compiler.h"
#include "harness/testing/Testing.h"

namespace lanefuzz {
namespace {

using namespace protocol;
using testing::ElementsAre;
using testing::HasSubstr;

std::string compile(StringRef IR) {
  Compiler Tested(must(findToolchain("22")), {});
  ProcessResult Compiled = must(Tested.compile({IR.str(), {DefaultTriple}}));
  EXPECT_TRUE(Compiled.succeeded()) << Compiled.Err;
  return Compiled.Out;
}

class EveryExecutor : public testing::TestWithParam<const char *> {
protected:
  void SetUp() override {
    Machines.emplace(GetParam(), nullptr);
    Machine = &llvm::cantFail(Machines->choose({Target{}}));
    if (!Machines->emulatorProblem().empty())
      GTEST_SKIP() << Machines->emulatorProblem();
  }

  /// Each input calls @f.
  std::vector<RunOutput> run(std::vector<RunInput> Inputs) {
    for (RunInput &Input : Inputs)
      Input.Call.Entry = Image.addressOf("f");
    return must(Machine->run(Image, Inputs));
  }
  void load(const Twine &IR) { Image = must(linkObjects({compile(IR.str())})); }

  std::optional<Executors> Machines;
  Executor *Machine = nullptr;
  LinkedImage Image;
};

TEST_P(EveryExecutor, GuardsBuffersOfEverySizeAndReturnsWhatChanged) {
  load("define void @f(ptr %p) {\nstore i8 9, ptr %p\nret void\n}");
  for (uint64_t Size : BufferSizes) {
    uint64_t Start = bufferAddress(1, Size);
    std::vector<RunInput> Inputs;
    for (uint64_t Address : {Start - 1, Start, Start + 101, Start + Size - 1, Start + Size})
      Inputs.push_back({{.Arguments = {Address}}, {{}, {Size, 7, 100, {1, 2, 3}}}});
    std::vector<RunOutput> Outputs = run(Inputs);
    ASSERT_EQ(Outputs.size(), 5U);
    for (unsigned Outside : {0, 4}) {
      EXPECT_EQ(Outputs[Outside].End.How, RunEnd::WriteFault);
      EXPECT_EQ(Outputs[Outside].End.Value, Inputs[Outside].Call.Arguments[0]);
      EXPECT_EQ(Outputs[Outside].Buffers, Inputs[Outside].Buffers);
    }
    EXPECT_EQ(Outputs[1].Buffers[1][0], 9);
    EXPECT_EQ(Outputs[1].Buffers[1][1], 7);
    EXPECT_THAT(Outputs[2].Buffers[1].Bytes, ElementsAre(1, 9, 3));
    EXPECT_EQ(Outputs[3].Buffers[1][Size - 1], 9);
  }
}

TEST_P(EveryExecutor, StartsEachOfManyRunsWithFreshGlobals) {
  load(R"(@set = internal global i8 5
          @zero = global i8 0
          define i64 @f(i8 %x) {
            %s = atomicrmw add ptr @set, i8 %x monotonic
            %z = atomicrmw add ptr @zero, i8 %s monotonic
            %r = zext i8 %z to i64
            ret i64 %r
          })");
  std::vector<RunInput> Inputs(
      300, {{.Arguments = {2}}, {}, {{Image.addressOf("set"), 1}, {Image.addressOf("zero"), 1}}});
  Inputs[1].Globals[0].Initial = {20};
  std::vector<RunOutput> Outputs = run(Inputs);
  ASSERT_EQ(Outputs.size(), Inputs.size());
  EXPECT_THAT(Outputs[1].Globals, ElementsAre(ElementsAre(22), ElementsAre(20)));
  EXPECT_THAT(Outputs.back().Globals, ElementsAre(ElementsAre(7), ElementsAre(5)));
  EXPECT_EQ(Outputs.back().End.Value, 0U);
}

TEST_P(EveryExecutor, CapturesWhatIsPrinted) {
  load(R"(@format = constant [11 x i8] c"%.3f %ld|\00\00"
          @stdout = external global ptr
          declare i32 @printf(ptr, ...)
          declare i32 @fputc(i32, ptr)
          declare double @sin(double)
          declare void @exit(i32)
          define void @f(i64 %x) {
            %d = sitofp i64 %x to double
            %s = call double @sin(double %d)
            %n = call i32 (ptr, ...) @printf(ptr @format, double %s, i64 %x)
            %stream = load ptr, ptr @stdout
            call i32 @fputc(i32 33, ptr %stream)
            call void @exit(i32 %n)
            unreachable
          })");
  std::vector<RunOutput> Outputs = run({{{.Arguments = {1}}}, {{.Arguments = {2}}}});
  ASSERT_EQ(Outputs.size(), 2U);
  EXPECT_EQ(Outputs[1].Printed, "0.909 2|!");
  EXPECT_EQ(Outputs[1].End.How, RunEnd::Exited);
  EXPECT_EQ(Outputs[1].End.Value, 8U);
}

TEST_P(EveryExecutor, PresetsTheStack) {
  load(R"(define i64 @f() {
            %top = call ptr @llvm.addressofreturnaddress()
            %below = getelementptr i8, ptr %top, i64 -800
            %stale = load volatile i64, ptr %below
            %address = ptrtoint ptr %top to i64
            %r = add i64 %address, %stale
            ret i64 %r
          })");
  EXPECT_EQ(run({{{.Pattern = 3, .StackOffset = 48}}}).at(0).End.Value, StackTop - 48 - 8 + 3);
}

TEST_P(EveryExecutor, StopsAfterATimeOutAndGoesOnWorking) {
  load(R"(define i64 @f(i1 %forever) {
            br label %loop
          loop:
            br i1 %forever, label %loop, label %done
          done:
            ret i64 4
          })");
  std::vector<RunOutput> Outputs = run({{}, {{.Arguments = {1}, .Milliseconds = 1}}, {}});
  ASSERT_EQ(Outputs.size(), 2U);
  EXPECT_EQ(Outputs[1].End.How, RunEnd::TimedOut);
  EXPECT_EQ(run({{}}).at(0).End.Value, 4U);
}

TEST_P(EveryExecutor, TellsFaultsApart) {
  load(R"(@constant = constant i8 1
          define i64 @f(i64 %which, i64 %zero, ptr %p) {
            switch i64 %which, label %trap [i64 0, label %read
                                            i64 1, label %write
                                            i64 2, label %divide]
          read:
            %r = load i64, ptr %p
            ret i64 %r
          write:
            store volatile i8 2, ptr @constant
            ret i64 0
          divide:
            %q = udiv i64 7, %zero
            ret i64 %q
          trap:
            call void @llvm.trap()
            unreachable
          })");
  std::vector<RunEnd> Ends;
  for (const RunOutput &Output : run({{{.Arguments = {0}}},
                                      {{.Arguments = {1}}},
                                      {{.Arguments = {2}}},
                                      {{.Arguments = {3}}}}))
    Ends.push_back(Output.End.How);
  EXPECT_THAT(Ends, ElementsAre(RunEnd::ReadFault, RunEnd::WriteFault, RunEnd::DivisionError,
                                RunEnd::IllegalInstruction));
}

INSTANTIATE_TEST_SUITE_P(Executors, EveryExecutor, testing::Values("none", "bochs", "qemu-x86_64"),
                         [](const auto &Info) {
                           return StringRef(Info.param).split('-').first.str();
                         });

/// Has the features of a CPU, and says that every run returned Status.
struct FakeExecutor : Executor {
  FakeExecutor(const std::string &CPU, uint64_t Status)
      : CPU(CPU), Features(enabledFeatures({DefaultTriple, CPU})), Status(Status) {}

  std::string name() const override { return CPU; }
  Expected<const llvm::StringSet<> &> features() override { return Features; }
  Expected<std::vector<RunOutput>> run(const LinkedImage &, ArrayRef<RunInput> Inputs) override {
    std::vector<RunOutput> Outputs;
    for (const RunInput &Input : Inputs)
      Outputs.push_back({{RunEnd::Returned, Status}, Input.Buffers});
    return Outputs;
  }

  std::string CPU;
  llvm::StringSet<> Features;
  uint64_t Status;
};

TEST(Executors, TheFirstThatCanRunTheCodeRunsIt) {
  std::vector<std::unique_ptr<Executor>> All;
  All.push_back(std::make_unique<FakeExecutor>("haswell", 3));
  All.push_back(std::make_unique<FakeExecutor>("skylake-avx512", 4));
  CodeChecker Checker(std::make_unique<Executors>(std::move(All)));
  std::string IR = "define i32 @main() { ret i32 3 }", Object = compile(IR);
  llvm::LLVMContext Context;
  auto M = must(parseIR(IR, Context));
  auto Check = [&](const char *CPU) {
    return must(Checker.check(*M, {IR, {DefaultTriple, CPU}}, Object, {}));
  };
  EXPECT_EQ(Check("x86-64-v3").RanOn, "haswell");
  EXPECT_EQ(Check("x86-64-v3").Result, Verdict::Ok);
  EXPECT_EQ(Check("x86-64-v4").RanOn, "skylake-avx512");
  EXPECT_EQ(Check("x86-64-v4").Result, Verdict::WrongCode);
  EXPECT_EQ(Check("cascadelake").WhyNotRun, NotRun::NoExecutor);
  EXPECT_THAT(Check("cascadelake").Hint, HasSubstr("avx512vnni"));
}

} // namespace
} // namespace lanefuzz
