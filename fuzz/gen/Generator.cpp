#include "fuzz/gen/Generator.h"

#include "fuzz/gen/Deck.h"
#include "fuzz/gen/Flow.h"
#include "fuzz/gen/InPlace.h"
#include "fuzz/gen/Palette.h"
#include "fuzz/gen/Promises.h"
#include "fuzz/gen/Strict.h"
#include "fuzz/gen/Targets.h"
#include "harness/arch/Architecture.h"
#include "harness/model/Case.h"

namespace lanefuzz {

using namespace llvm;

/// In percent of all programs.
static constexpr unsigned WildShare = 3, StrictShare = 2, InPlaceShare = 12;

struct Generator::Tables {
  Capabilities Known;
  Catalog Operations;
  TargetPicker Targets;
};

Expected<std::unique_ptr<Generator>> Generator::create(Capabilities Known,
                                                       const GeneratorOptions &Options) {
  LF_TRY(Operations, Catalog::create(Options.Families));
  LF_TRY(Targets, TargetPicker::create(Known, Options));
  return std::unique_ptr<Generator>(new Generator(
      std::make_unique<Tables>(std::move(Known), std::move(Operations), std::move(Targets))));
}

Generator::Generator(std::unique_ptr<Tables> Own) : Own(std::move(Own)) {}
Generator::~Generator() = default;

ArrayRef<OperationName> Generator::operations() const { return Own->Operations.names(); }
void Generator::emphasize(ArrayRef<double> Factors) { Own->Operations.emphasize(Factors); }
const Capabilities &Generator::capabilities() const { return Own->Known; }
const Catalog &Generator::catalog() const { return Own->Operations; }
const TargetPicker &Generator::targets() const { return Own->Targets; }

static Function &addKernel(Module &M, Random &R, Random &Setting) {
  SmallVector<Type *, BufferCount> Pointers(BufferCount, PointerType::getUnqual(M.getContext()));
  Function &Kernel =
      *Function::Create(FunctionType::get(Type::getVoidTy(M.getContext()), Pointers, false),
                        Function::ExternalLinkage, KernelName, M);
  drawAttributes(R, Setting, Kernel);
  if (R.oneIn(3)) // Lets loads move past stores.
    Kernel.addParamAttr(Input, Attribute::NoAlias);
  return Kernel;
}

Program Generator::generate(Random &R, LLVMContext &Context, Random *Setting) const {
  Setting = Setting ? Setting : &R;
  unsigned Lead = Own->Operations.drawFamily(*Setting);
  const Family &Leader = families()[Lead];
  Program P{std::make_unique<Module>("", Context), Own->Targets.draw(*Setting, Leader.Likes)};
  Function &Kernel = addKernel(*P.IR, R, *Setting);

  Deck Operations(Own->Operations, Lead, R);
  bool Wild = Leader.CompileOnly || R.percent(WildShare), Strict = !Wild && R.percent(StrictShare);
  Workspace Shared{R,
                   Own->Known,
                   P.Tgt,
                   enabledFeatures(P.Tgt, Own->Known.Major, &Kernel),
                   drawPalette(R, Context, Strict ? Floats : Leader.Elements, Wild),
                   Operations};
  if (!Shared.Features.contains("avx512f") && R.percent(70))
    halveWidth(Shared.Types);
  Builder B(Shared, BasicBlock::Create(Context, "", &Kernel), nameBuffers(Kernel, BufferCount));
  B.build(drawLength(R, Shared.Types));
  if (B.values().empty())
    B.keep(B.vector(Leader.Elements));
  B.retire(0);
  B.IR.CreateRetVoid();

  if (R.percent(InPlaceShare))
    workInPlace(B);
  if (R.oneIn(4))
    addPromises(Kernel);
  if (Strict)
    for (Function &F : *P.IR)
      if (!F.isDeclaration())
        constrainFloats(F);
  if (Wild)
    Kernel.addFnAttr(CompileOnlyAttribute);
  removeUnused(*P.IR);
  P.Operations = std::move(Operations.Played);
  return P;
}

} // namespace lanefuzz
