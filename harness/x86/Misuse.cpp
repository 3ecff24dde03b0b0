// Finds calls of X86 intrinsics that lack their feature or vector width, or have an illegal
// type or immediate.
#include "harness/x86/Features.h"
#include "harness/x86/Intrinsics.h"
#include "harness/x86/X86.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

namespace lanefuzz {
namespace {

/// "a and b, or c" for "a,b|c".
std::string describeNeeds(StringRef Needs) {
  std::vector<std::string> Alternatives;
  for (StringRef Alternative : llvm::split(Needs, '|'))
    Alternatives.push_back(llvm::join(llvm::split(Alternative, ','), " and "));
  return llvm::join(Alternatives, ", or ");
}

std::string describeValues(ArrayRef<uint8_t> Values) {
  if (Values.back() + 1U == Values.size())
    return "0 to " + std::to_string(Values.back());
  auto Text = llvm::map_range(Values.drop_back(), [](uint8_t V) { return std::to_string(V); });
  return llvm::join(Text, ", ") + " or " + std::to_string(Values.back());
}

StringRef describeRole(OperandRole Role) {
  switch (Role) {
  case OperandRole::Rounding:
    return "rounding mode";
  case OperandRole::SuppressExceptions:
    return "exception mode";
  case OperandRole::Scale:
    return "scale";
  default:
    return "immediate";
  }
}

bool isLegal(const llvm::ConstantInt &Value, OperandRole Role, ArrayRef<uint8_t> Legal) {
  // A byte may be written with a sign, and suppressing exceptions with the current rounding mode.
  if (Role == OperandRole::Byte && Value.getValue().isSignedIntN(8))
    return true;
  if (Role == OperandRole::SuppressExceptions && Value.equalsInt(4 | 8))
    return true;
  return llvm::is_contained(Legal, Value.getZExtValue());
}

/// An overloaded intrinsic can be declared with any types, but has instructions only for its rows.
std::optional<Misuse> checkTypes(const llvm::Function &Unlisted) {
  llvm::Intrinsic::ID ID = Unlisted.getIntrinsicID();
  if (!ID || !llvm::Intrinsic::isOverloaded(ID) || Unlisted.use_empty())
    return std::nullopt;
  StringRef Base = llvm::Intrinsic::getBaseName(ID);
  if (!Base.consume_front("llvm.x86."))
    return std::nullopt;
  for (const X86Intrinsic &Row : x86Intrinsics())
    if (Row.Name.starts_with(Base) && Row.id() == ID)
      return Misuse{Misuse::MissingFeature,
                    (Unlisted.getName() +
                     " has types that no instruction takes: use a form such as " + Row.fullName())
                        .str()};
  return std::nullopt;
}

/// Judges the calls of one function.
class CallChecker {
public:
  CallChecker(const llvm::Function &F, const Target &Tgt, unsigned Major)
      : F(F), Enabled(enabledFeatures(Tgt, Major, &F)), Major(Major) {}

  std::optional<Misuse> check(const llvm::CallBase &Call, const X86Intrinsic &Row) const {
    if (Enabled.empty()) // The CPU is not one that we know.
      return std::nullopt;
    if (std::string Hint = featureHint(Row); !Hint.empty())
      return Misuse{Misuse::MissingFeature, Row.fullName() + " needs " + Hint};
    for (const llvm::Use &Arg : Call.args()) {
      OperandRole Role = Row.role(Arg.getOperandNo());
      ArrayRef<uint8_t> Legal = legalValues(Role, Enabled);
      auto *Value = llvm::dyn_cast<llvm::ConstantInt>(Arg);
      if (Value && !Legal.empty() && !isLegal(*Value, Role, Legal))
        return Misuse{Misuse::BadImmediate,
                      (Row.fullName() + " has the illegal " + describeRole(Role) + " " +
                       Twine(Value->getSExtValue()) + " as operand " +
                       Twine(Arg.getOperandNo() + 1) + ": use " + describeValues(Legal))
                          .str()};
    }
    return std::nullopt;
  }

private:
  std::string featureHint(const X86Intrinsic &Row) const {
    std::vector<std::string> Missing = missingFeatures(Row, Enabled, Major);
    if (llvm::is_contained(Missing, "64bit-mode"))
      return "a 64-bit target: use -mtriple=x86_64";
    if (Missing.size() == 1 && (Missing[0] == "evex512" || Missing[0] == "avx10.2-512"))
      return "512-bit registers on LLVM " + std::to_string(Major) + ": add -mattr=+" + Missing[0];
    if (!Missing.empty())
      return describeNeeds(Row.Needs) + ": add -mattr=+" + llvm::join(Missing, ",+");
    if (Row.Width == 512 && !allowsFullWidth(F, Enabled))
      return "512-bit registers: set \"min-legal-vector-width\"=\"512\" on its caller";
    return "";
  }

  const llvm::Function &F;
  llvm::StringSet<> Enabled;
  unsigned Major;
};

} // namespace

std::optional<Misuse> findX86Misuse(const llvm::Module &M, const Target &Tgt, unsigned Major) {
  llvm::DenseMap<const llvm::Value *, const X86Intrinsic *> Rows;
  for (const llvm::Function &F : M)
    if (const X86Intrinsic *Row = findX86Intrinsic(F.getName()))
      Rows[&F] = Row;
    else if (std::optional<Misuse> Found = checkTypes(F))
      return Found;
  if (Rows.empty())
    return std::nullopt;

  for (const llvm::Function &F : M) {
    std::optional<CallChecker> Checker;
    for (const llvm::Instruction &I : llvm::instructions(F)) {
      const auto *Call = llvm::dyn_cast<llvm::CallBase>(&I);
      const X86Intrinsic *Row = Call ? Rows.lookup(Call->getCalledOperand()) : nullptr;
      if (!Row || Call->arg_size() != Row->Operands.size())
        continue;
      if (!Checker)
        Checker.emplace(F, Tgt, Major);
      if (std::optional<Misuse> Found = Checker->check(*Call, *Row))
        return Found;
    }
  }
  return std::nullopt;
}

} // namespace lanefuzz
