#include "harness/runner/Capabilities.h"

#include "harness/arch/Architecture.h"
#include "harness/runner/Worker.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/IR/Module.h"

namespace lanefuzz {

namespace Intrinsic = llvm::Intrinsic;

static std::vector<Intrinsic::ID> linkedIntrinsics(const Architecture &Arch) {
  std::vector<Intrinsic::ID> IDs;
  for (Intrinsic::ID ID = 1; ID < Intrinsic::num_intrinsics; ++ID)
    if (!Intrinsic::isTargetIntrinsic(ID) ||
        (!Arch.name().empty() && Intrinsic::getBaseName(ID).starts_with(Arch.intrinsicPrefix())))
      IDs.push_back(ID);
  return IDs;
}

static Error askLibrary(const Toolchain &TC, const Architecture &Arch, llvm::StringSet<> &Known) {
  std::string Names;
  for (Intrinsic::ID ID : linkedIntrinsics(Arch))
    Names += (Intrinsic::getBaseName(ID) + "\n").str();
  LF_TRY(Run, Worker(TC.Library, {}, nullptr)
                  .run(protocol::Task::FilterIntrinsics, {}, Names, Limits().Seconds));
  Known.insert_range(llvm::split(StringRef(Run.Out).rtrim(), '\n'));
  return Error::success();
}

/// Some types that an overloaded intrinsic accepts.
static llvm::SmallVector<llvm::Type *> sampleOverloads(Intrinsic::ID ID,
                                                       llvm::LLVMContext &Context) {
  using Descriptor = Intrinsic::IITDescriptor;
  llvm::SmallVector<Descriptor> Table;
  Intrinsic::getIntrinsicInfoTableEntries(ID, Table);
  llvm::Type *Pointer = llvm::PointerType::get(Context, 0);
  auto VectorOf = [](llvm::Type *Element) { return llvm::FixedVectorType::get(Element, 64); };
  llvm::SmallVector<llvm::Type *> Types;
  auto Set = [&](unsigned Index, llvm::Type *Type) {
    Types.resize(std::max<size_t>(Types.size(), Index + 1));
    Types[Index] = Type;
  };
  for (const Descriptor &Entry : Table) {
    if (Entry.Kind == Descriptor::VecOfAnyPtrsToElt)
      Set(Entry.getOverloadArgNumber(), VectorOf(Pointer));
    if (Entry.Kind != Descriptor::Argument || Entry.getArgumentKind() == Descriptor::AK_MatchType)
      continue;
    bool IsFloat = Entry.getArgumentKind() == Descriptor::AK_AnyFloat;
    Set(Entry.getArgumentNumber(), Entry.getArgumentKind() == Descriptor::AK_AnyPointer
                                       ? Pointer
                                       : VectorOf(IsFloat ? llvm::Type::getFloatTy(Context)
                                                          : llvm::Type::getInt32Ty(Context)));
  }
  return Types;
}

/// llc lists no intrinsics, but it gives attributes to the declaration of each one that it knows.
/// So it is shown them all, and asked to print the module back.
static Error askLlc(Compiler &Tested, const Architecture &Arch, llvm::StringSet<> &Known) {
  llvm::LLVMContext Context;
  llvm::Module M("", Context);
  for (Intrinsic::ID ID : linkedIntrinsics(Arch)) {
    Known.insert(Intrinsic::getBaseName(ID));
    // Older releases crash on today's signature of these two.
    if (ID != Intrinsic::lifetime_start && ID != Intrinsic::lifetime_end)
      Intrinsic::getOrInsertDeclaration(&M, ID, sampleOverloads(ID, Context));
  }
  std::string Declarations;
  llvm::raw_string_ostream OS(Declarations);
  for (llvm::Function &F : M) {
    F.setAttributes({});
    // Older releases cannot parse some types, and know no intrinsic that uses them.
    if (llvm::none_of(F.getFunctionType()->subtypes(), llvm::IsaPred<llvm::TargetExtType>))
      F.print(OS);
  }
  Target Tgt{.Triple = DefaultTriple,
             .Flags = {"-disable-verify", "-stop-after=pre-isel-intrinsic-lowering"}};
  LF_TRY(Run, Tested.compile({Declarations, Tgt}, {.Output = Emit::Assembly}));
  for (StringRef Line : llvm::split(Run.Out, '\n'))
    if (Line.starts_with("  declare ") && !Line.contains('#'))
      if (const llvm::Function *F = M.getFunction(Line.split('@').second.split('(').first))
        Known.erase(Intrinsic::getBaseName(F->getIntrinsicID()));
  return Error::success();
}

Expected<Capabilities> Capabilities::query(const Toolchain &TC, StringRef Triple) {
  Capabilities Known;
  Known.Major = TC.Major;
  Compiler Tested(TC, {});
  LF_TRY(Help, Tested.compile({"", {.Triple = Triple.str(), .CPU = "help"}},
                              {.Output = Emit::Assembly, .Fresh = true}));
  std::string Text = Help.Err + Help.Out;
  llvm::StringSet<> *Section = nullptr;
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (Line.starts_with("Available "))
      Section = Line.contains("CPUs") ? &Known.CPUs : &Known.Features;
    else if (Section && Line.starts_with("  "))
      Section->insert(Line.trim().split(' ').first);
  }
  if (Known.CPUs.empty())
    return makeError(TC.path() + " lists no CPUs for " + Triple + ": " +
                     StringRef(Help.Err).trim().split('\n').first);
  const Architecture &Arch = architectureFor(llvm::Triple(Triple));
  LF_CHECK(TC.Library.empty() ? askLlc(Tested, Arch, Known.Intrinsics)
                              : askLibrary(TC, Arch, Known.Intrinsics));
  return Known;
}

} // namespace lanefuzz
