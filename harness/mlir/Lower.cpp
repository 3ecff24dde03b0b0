#include "harness/mlir/Lower.h"

#include "harness/ir/TrialParse.h"
#include "harness/signature/Classify.h"
#include "harness/signature/Failure.h"
#include "harness/signature/Pattern.h"
#include "harness/support/Files.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

static constexpr unsigned OldestMLIR = 16;
static constexpr StringRef ModuleStart = "; ModuleID = ";

static std::vector<std::string> pipeline(unsigned Major, bool BarePointers) {
  struct Step {
    StringRef Pass;
    unsigned Since = 0, Until = ~0U;
  };
  const Step Steps[] = {
      {"func.func(convert-linalg-to-loops)"},
      {"func.func(lower-vector-multi-reduction)", 19},
      {"func.func(lower-vector-mask)"},
      {"convert-vector-to-scf{full-unroll}"},
      {"expand-strided-metadata"},
      {"lower-affine"},
      {"convert-scf-to-cf"},
      {"convert-vector-to-llvm"},
      {"convert-math-to-llvm"},
      {"convert-memref-to-llvm", 0, 16},
      {"finalize-memref-to-llvm", 17},
      {"convert-arith-to-llvm"},
      {"convert-index-to-llvm"},
      {BarePointers ? "convert-func-to-llvm{use-bare-ptr-memref-call-conv}"
                    : "convert-func-to-llvm"},
      {"convert-cf-to-llvm"},
      {"convert-ub-to-llvm", 18},
  };
  std::vector<std::string> Passes;
  for (const Step &Each : Steps)
    if (Each.Since <= Major && Major <= Each.Until)
      Passes.push_back(Each.Pass.str());
  return Passes;
}

static std::vector<std::string> optFlags(ArrayRef<std::string> Passes) {
  return {"--mlir-disable-threading",
          "--pass-pipeline=builtin.module(" + llvm::join(Passes, ",") + ")"};
}

Expected<MLIRLowerer> MLIRLowerer::create(const Toolchain &TC, Limits Bounds,
                                          const StopFlag *Stop) {
  if (TC.Major < OldestMLIR)
    return makeError("MLIR needs LLVM " + Twine(OldestMLIR) + " or newer, not " + TC.Version);
  MLIRLowerer Result;
  Result.Opt = TC.tool("mlir-opt");
  Result.Translate = TC.tool("mlir-translate");
  if (Result.Opt.empty() || Result.Translate.empty())
    return makeError("LLVM " + TC.Version + " has no mlir-opt and mlir-translate; install mlir-" +
                     Twine(TC.Major) + "-tools, or build LLVM with the mlir project");
  Result.Major = TC.Major;
  Result.Bounds = Bounds;
  Result.Stop = Stop;
  return Result;
}

Expected<ProcessResult> MLIRLowerer::run(const std::string &Tool, std::vector<std::string> Flags,
                                         StringRef Text) const {
  // Diagnostics are known as MLIR's by the name of the file.
  LF_TRY(Folder, ScratchFolder::create());
  LF_CHECK(writeFile(Folder.path("input.mlir"), Text));
  Flags.insert(Flags.begin(), {Tool, "input.mlir", "--split-input-file"});
  return runSandboxed(
      {.Args = std::move(Flags), .Scratch = Folder.path(), .Bounds = Bounds, .Stop = Stop});
}

/// The first operation in Text that is in no dialect that has a translation.
static StringRef firstUnlowered(StringRef Text) {
  static const Pattern Operation(R"((?m)^\s*(?:%[^=\n]*= )?"?([a-z_]\w*\.[\w.]+))");
  for (const Groups &G : Operation.findAll(Text))
    if (!G[1].starts_with("llvm.") && !G[1].starts_with("builtin."))
      return G[1];
  return {};
}

/// Reached is the program as far as it was lowered, if that is known.
static Lowering failed(StringRef Tool, const ProcessResult &Run, StringRef Reached) {
  Outcome Why = classifyCompile(Run);
  if (isBug(Why.Result)) {
    Why.Sig.Text += (" (" + Tool + ")").str();
    Why.Sig.Kind = (Tool + ": " + Why.Sig.Kind).str();
    Why.Sig.Title = (Tool + ": " + Why.Sig.Title).str();
    Why.Hint = (Tool + " failed before the backend ran: this is a bug in MLIR").str();
  } else if (StringRef Name = firstUnlowered(Reached); !Name.empty()) {
    Failure Left{.Shape = Form::MLIRConversion, .Message = Name.str()};
    sign(Left);
    Why.Result = Left.Result;
    Why.Sig = Left.Sig;
    Why.Hint = ("MLIR left " + Name +
                " unlowered, so the backend never ran; lower it with your own "
                "pipeline and pass the result")
                   .str();
  } else {
    Why.Hint = (Tool + " refused the program, so the backend never ran").str();
  }
  return {.Failure = std::move(Why)};
}

Expected<Lowering> MLIRLowerer::lowerText(StringRef Text) const {
  std::vector<std::string> Passes = pipeline(Major, Text.contains(MLIRKernelAttribute));
  Passes.emplace_back("reconcile-unrealized-casts");
  LF_TRY(Dialect, run(Opt, optFlags(Passes), Text));
  if (!Dialect.succeeded()) {
    // A cast that cannot be removed is only the trace of an operation that was not lowered.
    if (!StringRef(Dialect.Err).contains("unrealized_conversion_cast"))
      return failed("mlir-opt", Dialect, "");
    LF_TRY(Partial, run(Opt, optFlags(ArrayRef(Passes).drop_back()), Text));
    return failed("mlir-opt", Dialect, Partial.Out);
  }
  LF_TRY(IR, run(Translate, {"--mlir-to-llvmir"}, Dialect.Out));
  if (!IR.succeeded())
    return failed("mlir-translate", IR, Dialect.Out);
  return Lowering{Case{std::move(IR.Out)}};
}

Expected<Lowering> MLIRLowerer::lower(const Case &Program) const {
  // A test's own split marks would give several modules. As one they are lowered together.
  LF_TRY(Result, lowerText(llvm::join(llvm::split(Program.IR, "// -----"), "//")));
  if (Result.Lowered) {
    LF_CHECK(trialParse(Result.Lowered->IR, "the IR that the MLIR lowers to", Stop));
    Result.Lowered->Tgt = Program.Tgt;
  }
  return std::move(Result);
}

Expected<std::vector<Lowering>> MLIRLowerer::lowerAll(ArrayRef<Case> Programs) const {
  std::vector<Lowering> Results;
  if (Programs.size() < 2) {
    for (const Case &Only : Programs) {
      LF_TRY(Result, lower(Only));
      Results.push_back(std::move(Result));
    }
    return Results;
  }
  auto Texts = llvm::map_range(Programs, [](const Case &C) { return StringRef(C.IR); });
  LF_TRY(All, lowerText(llvm::join(Texts, "\n// -----\n")));
  if (All.Lowered && StringRef(All.Lowered->IR).count(ModuleStart) == Programs.size()) {
    for (StringRef IR : llvm::drop_begin(llvm::split(All.Lowered->IR, ModuleStart))) {
      IR = IR.split('\n').second.split("// -----").first;
      Results.push_back({Case{IR.str(), Programs[Results.size()].Tgt}});
    }
    return Results;
  }
  size_t Half = Programs.size() / 2;
  for (ArrayRef<Case> Part : {Programs.take_front(Half), Programs.drop_front(Half)}) {
    LF_TRY(Some, lowerAll(Part));
    llvm::move(Some, std::back_inserter(Results));
  }
  return Results;
}

} // namespace lanefuzz
