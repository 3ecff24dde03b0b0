// A fault that is planted in the AArch64 or the RISC-V backend is found, reduced and named.
#include "fuzz/coverage/Blocks.h"
#include "fuzz/coverage/Disassembler.h"
#include "fuzz/explain/ProbeProtocol.h"
#include "harness/exec/Executors.h"
#include "harness/oracle/Oracle.h"
#include "harness/symbols/FunctionMap.h"
#include "harness/testing/Testing.h"

#include "llvm/MC/MCInst.h"

#include <fstream>

namespace lanefuzz {
namespace {

namespace fs = llvm::sys::fs;

struct Site {
  const char *Arch, *Triple, *CPU, *Family;
  /// The function that gets the fault, and IR that it lowers.
  const char *Function, *Sample;
};

/// A copy of the toolchain's llc and library. Everything else is a link to the original.
Toolchain copyOf(const Toolchain &Real, const ScratchFolder &Folder) {
  Toolchain Copy = Real;
  Copy.Llc = Folder.path("bin/llc");
  Copy.Library = Folder.path("lib/libLLVM-planted.so");
  StringRef Prefix = llvm::sys::path::parent_path(llvm::sys::path::parent_path(Real.Llc));
  for (const char *Part : {"bin", "lib"}) {
    must(makeFolder(Folder.path(Part)));
    for (const std::string &Entry : listFolder(joinPath(Prefix, Part)))
      if (!fs::equivalent(Entry, Real.Llc))
        EXPECT_FALSE(
            fs::create_link(fs::equivalent(Entry, Real.Library) ? Copy.Library : Entry,
                            joinPath(Folder.path(Part), llvm::sys::path::filename(Entry))));
  }
  EXPECT_FALSE(fs::copy_file(Real.Library, Copy.Library) || fs::copy_file(Real.Llc, Copy.Llc) ||
               fs::setPermissions(Copy.Llc, fs::owner_all));
  return Copy;
}

/// Forces the first conditional jump of F that then makes Copy miscompile Sample.
bool plant(const LibraryCode &Code, const LibraryFunction &F, const Toolchain &Copy,
           const Case &Sample) {
  auto Write = [&](uint64_t At, StringRef Bytes) {
    std::fstream(Copy.Library, std::ios::in | std::ios::out | std::ios::binary)
            .seekp(static_cast<int64_t>(Code.FileOffset + At - Code.Address))
        << Bytes.str();
  };
  std::vector<std::string> Llc = Sample.Tgt.args();
  Llc.insert(Llc.begin(), Copy.Llc);
  auto Compile = [&] {
    ProcessResult Run = must(runSandboxed({.Args = Llc,
                                           .Input = Sample.IR,
                                           .Environment = {"LLVM_DISABLE_SYMBOLIZATION=1"},
                                           .Bounds = {.Seconds = 0.3}}));
    return Run.succeeded() ? Run.Out : "";
  };
  std::string Right = Compile();
  Disassembler Decoder;
  llvm::MCInst Inst;
  for (uint64_t At = F.Address, Size = 1; Size && At < F.Address + F.Size; At += Size) {
    Size = Decoder.decode(Code.Bytes.drop_front(At - Code.Address), Inst);
    if (!Decoder.isConditionalJump(Inst, Size))
      continue;
    StringRef Original = llvm::toStringRef(Code.Bytes.slice(At - Code.Address, Size));
    for (Cure::Kind How : {Cure::AlwaysTaken, Cure::NeverTaken}) {
      std::string Forced = Original.str();
      probe::applyPatch(reinterpret_cast<uint8_t *>(Forced.data()), How);
      Write(At, Forced);
      // Most faults crash or change nothing, which a compile shows more quickly than a run.
      if (std::string Changed = Compile(); Changed.empty() || Changed == Right)
        continue;
      JudgeOptions Quickly{.Repeat = false, .Inputs = Effort::Quick};
      if (must(Oracle(Copy, {}).judge(Sample, Quickly)).Result == Verdict::WrongCode)
        return true;
    }
    Write(At, Original);
  }
  return false;
}

class PlantedBackend : public testing::TestWithParam<Site> {};

TEST_P(PlantedBackend, IsFoundReducedAndNamed) {
  const Site &Where = GetParam();
  LF_NEED_LLVM(Real, "22");
  Case Sample{Where.Sample, {Where.Triple, Where.CPU}};
  if (Error Why = Executors().choose({Sample.Tgt}).takeError())
    GTEST_SKIP() << errorOf(std::move(Why));
  FunctionMap Map = must(FunctionMap::load(Real));
  if (!Map.namesLocalFunctions())
    GTEST_SKIP() << "the functions of " << Real.Library << " have no names";
  ASSERT_FALSE(Map.named(Where.Function).empty());
  ScratchFolder Folder = must(ScratchFolder::create());
  Toolchain Copy = copyOf(Real, Folder);
  ASSERT_TRUE(
      plant(must(LibraryCode::load(Real.Library)), *Map.named(Where.Function)[0], Copy, Sample));

  // The campaign does not see the sample, and may find LLVM's own bugs as well.
  auto Run = [&](std::vector<std::string> Args) {
    llvm::append_values(Args, "--llvm", Copy.Llc, "--json", "--timeout", "1s");
    return runLanefuzz(Args);
  };
  std::string Found;
  for (int Seed = 1; Seed <= 8 && Found.empty(); ++Seed) {
    std::string Out = Folder.path("out" + Twine(Seed));
    Run({"fuzz",
         "--arch",
         Where.Arch,
         "--mcpu",
         Where.CPU,
         "--family",
         Where.Family,
         "--exclude",
         "half,bfloat,strictfp,flow",
         "--profile",
         "ordinary",
         "--out",
         Out,
         "--runs",
         "40",
         "--seed",
         std::to_string(Seed),
         "--jobs",
         "1",
         "--blind",
         "--no-reduce"});
    llvm::json::Object Listed = runLanefuzz({"list", Out, "--json"}).json();
    for (const llvm::json::Value &Each : *Listed.getArray("findings"))
      if (std::string Test = Each.getAsObject()->getString("test")->str();
          Each.getAsObject()->getString("verdict") == "wrong-code" &&
          runLanefuzz({"regress", Test, "--llvm", Real.Llc}).Exit == 0)
        Found = Test;
  }
  ASSERT_NE(Found, "");

  std::string Reduced = Folder.path("reduced.ll");
  ASSERT_EQ(Run({"reduce", Found, "-o", Reduced, "-j", "1"}).Exit, 0);
  std::string Text = must(readFile(Reduced));
  EXPECT_LE(StringRef(Text).split("; ---- lanefuzz driver").first.count(" = "), 12U) << Text;

  ToolRun Explained = Run({"explain", Reduced, "-j", "1", "--time", "30s"});
  ASSERT_EQ(Explained.Exit, 0) << Explained.Err;
  llvm::json::Object Report = Explained.json();
  EXPECT_TRUE(llvm::any_of(*Report.getArray("suspects"), [&](const llvm::json::Value &Each) {
    return Each.getAsObject()->getString("function") == Where.Function;
  })) << Explained.Out;
}

constexpr Site Sites[] = {{"aarch64", "aarch64-unknown-linux-gnu", "neoverse-n1", "mask",
                           "AArch64TargetLowering::LowerVSETCC", R"(
      define <4 x i1> @f(<4 x float> %a, <4 x float> %b) {
        %c = fcmp ult <4 x float> %a, %b
        ret <4 x i1> %c
      })"},
                          {"riscv64", "riscv64-unknown-linux-gnu", "sifive-p670", "memory",
                           "RISCVTargetLowering::lowerMaskedLoad", R"(
      define <4 x i32> @f(ptr %p, <4 x i1> %m, <4 x i32> %rest) {
        %v = call <4 x i32> @llvm.masked.load(ptr align 4 %p, <4 x i1> %m, <4 x i32> %rest)
        ret <4 x i32> %v
      })"}};

INSTANTIATE_TEST_SUITE_P(Each, PlantedBackend, testing::ValuesIn(Sites),
                         [](const auto &Info) { return Info.param.Arch; });

} // namespace
} // namespace lanefuzz
