#include "fuzz/gen/Generator.h"

#include "fuzz/gen/Catalog.h"
#include "fuzz/gen/Filter.h"
#include "fuzz/gen/Flow.h"
#include "fuzz/gen/InPlace.h"
#include "fuzz/gen/PoisonFlags.h"
#include "fuzz/gen/ProgramConfig.h"
#include "fuzz/gen/Scalable.h"
#include "fuzz/gen/Strict.h"
#include "fuzz/gen/Targets.h"
#include "harness/model/Case.h"

namespace lanefuzz {

using namespace llvm;

/// In percent. CompileOnlyShare is of the programs that need not be ordinary, the others of all.
static constexpr unsigned OrdinaryShare = 60, CompileOnlyShare = 6, StrictShare = 2,
                          InPlaceShare = 12;
/// In percent, of the vector programs whose target has scalable vectors.
static constexpr unsigned ScalableShare = 50;

namespace {

/// The choices that a batch of programs shares.
struct Setup {
  LLVMContext &Context;
  const Catalog::Entry *MainFamily;
  Target Tgt;
  AttrBuilder Attributes;
};

} // namespace

struct Generator::State {
  const TargetTables &Tables;
  Capabilities Known;
  Catalog Operations;
  TargetPicker Targets;
  Exclusions Excluded;
  bool OrdinaryOnly;

  Setup drawSetup(Random &R, LLVMContext &Context, bool Ordinary) const;
  void buildExpressions(Builder &B, bool Ordinary) const;
  Program build(const Setup &Chosen, Random &R, bool Ordinary) const;
  bool admits(const Module &M, bool Ordinary) const {
    return !Excluded.occurIn(M) && (!Ordinary || isOrdinaryIR(M));
  }
};

Setup Generator::State::drawSetup(Random &R, LLVMContext &Context, bool Ordinary) const {
  const Catalog::Entry &Main = Operations.drawFamily(
      R, [&](ProgramKind Kind) { return !Ordinary || Kind != ProgramKind::CompileOnly; });
  // opt gets many programs in one module, which has one triple.
  StringRef Triple = Main.Info.Kind == ProgramKind::Unoptimized ? Tables.Triples[0].Name : "";
  Setup Chosen{Context, &Main, Targets.draw(R, Main.FavoredFeatures, Triple, Ordinary),
               AttrBuilder(Context)};
  Tables.DrawAttributes(R, Chosen.Tgt, Chosen.Attributes);
  return Chosen;
}

static Function &addKernel(Module &M, Random &R, const AttrBuilder &Attributes) {
  SmallVector<Type *, BufferCount> Pointers(BufferCount, PointerType::getUnqual(M.getContext()));
  Function &Kernel =
      *Function::Create(FunctionType::get(Type::getVoidTy(M.getContext()), Pointers, false),
                        Function::ExternalLinkage, KernelName, M);
  Kernel.addFnAttrs(Attributes);
  drawCommonAttributes(R, Kernel);
  if (R.oneIn(3)) // Lets loads move past stores.
    Kernel.addParamAttr(Input, Attribute::NoAlias);
  return Kernel;
}

void Generator::State::buildExpressions(Builder &B, bool Ordinary) const {
  // Vectors take longer to compile, and crash LLVM more often, which spoils the whole program.
  bool Scalar = B.R.percent(55);
  for (unsigned Left = Scalar ? 20 : 8; Left; --Left) {
    B.Shared.Config = drawExpressionConfig(B.R, B.IR.getContext(), Tables, Excluded,
                                           {.Ordinary = Ordinary, .Scalar = Scalar});
    B.Shared.Operations.drawSubset(B.R);
    B.Integers.forget();
    B.build(B.R.between(2, 6));
    B.storeUnused(0);
  }
}

Program Generator::State::build(const Setup &Chosen, Random &R, bool Ordinary) const {
  LLVMContext &Context = Chosen.Context;
  const Family &Main = Chosen.MainFamily->Info;
  Program P{std::make_unique<Module>("", Context), Chosen.Tgt};
  // A campaign interprets this very module, so it must be laid out as llc will lay out its text.
  P.IR->setTargetTriple(Triple(P.Tgt.Triple));
  P.IR->setDataLayout(P.IR->getTargetTriple().computeDataLayout());
  P.Unoptimized = Main.Kind == ProgramKind::Unoptimized;
  Function &Kernel = addKernel(*P.IR, R, Chosen.Attributes);

  OperationPicker Picker(Operations, *Chosen.MainFamily, R);
  bool Expressions = Main.Kind == ProgramKind::Expressions;
  bool IsFree = !P.Unoptimized && !Expressions;
  bool CompileOnly =
      Main.Kind == ProgramKind::CompileOnly || (!Ordinary && IsFree && R.percent(CompileOnlyShare));
  bool Strict = !CompileOnly && IsFree && R.percent(StrictShare);
  BuildContext Shared{R,
                      Tables,
                      Known,
                      P.Tgt,
                      enabledFeatures(P.Tgt, Known.Major, &Kernel),
                      drawConfig(R, Context, Tables, Excluded,
                                 {Strict ? Floats : Main.Elements, Ordinary || P.Unoptimized,
                                  CompileOnly, P.Unoptimized || Main.Kind == ProgramKind::Scalar}),
                      Picker};
  Shared.Config.Scalable =
      Tables.Arch.bitsPerVScale() && IsFree && !Strict && !Shared.Config.isScalar() &&
      Tables.Arch.missingForScalable(*Type::getInt8Ty(Context), Shared.Features).empty() &&
      R.percent(ScalableShare);
  Builder B(Shared, BasicBlock::Create(Context, "", &Kernel), nameBuffers(Kernel, BufferCount));
  if (!B.has("wide-registers") && R.percent(70))
    halveWidth(Shared.Config);
  if (Expressions)
    buildExpressions(B, Ordinary);
  else
    B.build(P.Unoptimized ? 1 : drawLength(R, Shared.Config));
  if (Picker.Built.empty())
    B.keep(B.vector(Main.Elements));
  B.storeUnused(0);
  B.IR.CreateRetVoid();

  if (!P.Unoptimized && R.percent(InPlaceShare))
    workInPlace(B);
  if (Shared.Config.Scalable)
    makeScalable(*P.IR, Tables.Arch, Shared.Features, Known);
  if (R.oneIn(4))
    addProvableFlags(Kernel);
  if (Strict)
    for (Function &F : *P.IR)
      if (!F.isDeclaration())
        constrainFloats(F);
  if (CompileOnly)
    Kernel.addFnAttr(CompileOnlyAttribute);
  removeUnused(*P.IR);
  P.Operations = std::move(Picker.Built);
  return P;
}

Expected<std::unique_ptr<Generator>>
Generator::create(Capabilities Known, const GeneratorOptions &Options, RunnableTest CanRun) {
  const TargetTables *Tables = targetTablesFor(architectureFor(Triple(Options.Triple)));
  if (!Tables)
    return makeError("programs cannot be generated for " + Options.Triple);
  LF_TRY(Excluded, Exclusions::parse(Options.Excluded));
  LF_TRY(Operations, Catalog::create(*Tables, Options));
  LF_TRY(Targets, TargetPicker::create(*Tables, Known, Options, std::move(CanRun)));
  auto Self =
      std::make_unique<State>(*Tables, std::move(Known), std::move(Operations), std::move(Targets),
                              std::move(Excluded), Options.OrdinaryOnly);

  // generate() tries until a program passes the filters, so enough of them have to.
  constexpr unsigned Trials = 200, Enough = 3;
  LLVMContext Context;
  Random R(0);
  unsigned Passed = 0;
  for (unsigned Left = Trials; Left && Passed < Enough; --Left) {
    Program P =
        Self->build(Self->drawSetup(R, Context, Options.OrdinaryOnly), R, Options.OrdinaryOnly);
    Passed += Self->admits(*P.IR, Options.OrdinaryOnly);
  }
  if (Passed < Enough)
    return makeError("--family, --profile and --exclude together leave hardly any program");
  return std::unique_ptr<Generator>(new Generator(std::move(Self)));
}

Program Generator::generate(Random &R, LLVMContext &Context, Random *TargetRandom,
                            std::optional<bool> Asked) const {
  Random &ForTarget = TargetRandom ? *TargetRandom : R;
  bool Ordinary = Self->OrdinaryOnly || Asked.value_or(ForTarget.percent(OrdinaryShare));
  // Most of what the filters refuse is avoided by the program's configuration. The rest, such as a
  // subvector of three lanes, is rare enough to be dealt with by trying again.
  constexpr unsigned TriesPerSetup = 8;
  for (Random *Source = &ForTarget;; Source = &R) {
    Setup Chosen = Self->drawSetup(*Source, Context, Ordinary);
    for (unsigned Left = TriesPerSetup; Left; --Left)
      if (Program P = Self->build(Chosen, R, Ordinary); Self->admits(*P.IR, Ordinary))
        return P;
    Ordinary = Self->OrdinaryOnly; // Some families have no ordinary programs.
  }
}

bool Generator::admits(const Program &P) const {
  return Self->admits(*P.IR, Self->OrdinaryOnly) &&
         (!Self->OrdinaryOnly || isOrdinary(P.Tgt) || Self->Targets.isFixed());
}

Generator::Generator(std::unique_ptr<State> Self) : Self(std::move(Self)) {}
Generator::~Generator() = default;

ArrayRef<OperationName> Generator::operations() const { return Self->Operations.names(); }
void Generator::emphasize(ArrayRef<double> Factors) { Self->Operations.emphasize(Factors); }
const Capabilities &Generator::capabilities() const { return Self->Known; }
const Catalog &Generator::catalog() const { return Self->Operations; }
const TargetPicker &Generator::targets() const { return Self->Targets; }
const TargetTables &Generator::tables() const { return Self->Tables; }

} // namespace lanefuzz
