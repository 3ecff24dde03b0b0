#include "harness/x86/Models.h"

#include "harness/interp/TargetModels.h"
#include "harness/x86/X86.h"

namespace lanefuzz::interp {

Lanes X86Operands::evaluate(uint64_t (*LaneModel)(X86Operands &, size_t)) {
  return generate(Count, [&](size_t I) {
    Unspecified = Tainted = IsNaN = false;
    uint64_t Bits = LaneModel(*this, I);
    if (Unspecified) // No document says how far poison spreads in a target's intrinsic.
      return Lane::unknown(Width, Tainted ? Poison::Maybe : Poison::No);
    return IsNaN ? someNaN(format(), /*Quiet=*/false) : Lane::of(Width, Bits);
  });
}

static const llvm::StringMap<const X86Row *> &modelsByName() {
  static const llvm::StringMap<const X86Row *> Models = [] {
    llvm::StringMap<const X86Row *> Result;
    for (ArrayRef<X86Row> Table :
         {x86IntegerModels(), x86PermuteModels(), x86FloatModels(), x86ConversionModels(),
          x86ExponentModels(), x86MemoryModels(), x86CryptoModels(), x86StringModels()})
      for (const X86Row &Row : Table)
        for (StringRef Name : llvm::split(Row.Names, ' '))
          Result[Name] = &Row;
    return Result;
  }();
  return Models;
}

static StringRef stemOf(StringRef Name) {
  for (StringRef Width : {"128", "256", "512"})
    if (Name.consume_back(Width))
      Name.consume_back(".");
  bool HasExtension =
      Name.starts_with("sse") || Name.starts_with("ssse") || Name.starts_with("avx");
  return HasExtension ? Name.split('.').second : Name;
}

/// Null if there is none.
static const X86Row *findModel(llvm::Intrinsic::ID ID) {
  StringRef Name = llvm::Intrinsic::getBaseName(ID);
  // Without a width, the names of SSSE3 are those of its MMX forms.
  if (!Name.consume_front("llvm.x86.") || (Name.starts_with("ssse3.") && !Name.ends_with(".128")))
    return nullptr;
  return modelsByName().lookup(stemOf(Name));
}

namespace {

class X86Models final : public TargetModels {
public:
  bool has(llvm::Intrinsic::ID ID) const override { return findModel(ID); }
  Lanes call(const Call &C) const override {
    const X86Row &Row = *findModel(C.Site.getIntrinsicID());
    return Row.Whole ? Row.Whole(C) : X86Operands(C).evaluate(Row.LaneModel);
  }
};

} // namespace

} // namespace lanefuzz::interp

namespace lanefuzz {

const interp::TargetModels &x86Models() {
  static const interp::X86Models Instance;
  return Instance;
}

bool modelsX86Intrinsic(StringRef Name) {
  llvm::Intrinsic::ID ID = llvm::Intrinsic::lookupIntrinsicID(("llvm.x86." + Name).str());
  return ID != llvm::Intrinsic::not_intrinsic && x86Models().has(ID);
}

} // namespace lanefuzz
