#include "fuzz/gen/Filter.h"

#include "fuzz/gen/Generator.h"
#include "fuzz/gen/TargetTables.h"

#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/SourceMgr.h"

namespace lanefuzz {

using namespace llvm;

bool isOrdinary(const Target &Tgt) {
  const TargetTables *Tables = targetTablesFor(architectureOf(Tgt));
  auto IsRareTriple = [&](const TripleRow &Row) {
    return !Row.Ordinary && Triple(Row.Name).getArch() == Triple(Tgt.Triple).getArch();
  };
  bool Unedited = Tgt.Features.empty() ||
                  Tgt.Features == architectureOf(Tgt).featuresOffForRunning({Tgt.Triple, Tgt.CPU});
  return Unedited && !Tgt.hasFlag("-verify-machineinstrs") &&
         (!Tables || none_of(Tables->Triples, IsRareTriple));
}

static std::pair<unsigned, unsigned> typeCode(const Type *T) {
  return {T->getScalarType()->getTypeID(), T->getScalarSizeInBits()};
}

static std::optional<unsigned> findOpcode(StringRef Name) {
  for (unsigned Opcode = Instruction::TermOpsBegin; Opcode < Instruction::OtherOpsEnd; ++Opcode)
    if (Name == Instruction::getOpcodeName(Opcode))
      return Opcode;
  return std::nullopt;
}

static bool startsSomeIntrinsic(StringRef Prefix) {
  return any_of(seq<Intrinsic::ID>(1, Intrinsic::num_intrinsics), [&](Intrinsic::ID ID) {
    return (Intrinsic::getBaseName(ID) + ".").str().starts_with(Prefix);
  });
}

Expected<Exclusions> Exclusions::parse(ArrayRef<std::string> Names) {
  Exclusions Result;
  for (StringRef Name : Names) {
    LLVMContext Context;
    Module Empty("", Context);
    SMDiagnostic Ignored;
    std::string Prefix = ((Name.starts_with("llvm.") ? "" : "llvm.") + Name + ".").str();
    // "float" is a type and a family, and excludes both.
    if (Type *T = parseType(Name, Ignored, Empty);
        T && (T->isIntegerTy() || T->isFloatingPointTy()))
      Result.Types.push_back(typeCode(T));
    else if (is_contained(familyNames(), Name))
      continue;
    else if (Name == "strictfp")
      Result.StrictFP = true;
    else if (std::optional<unsigned> Opcode = findOpcode(Name))
      Result.Opcodes.push_back(*Opcode);
    else if (startsSomeIntrinsic(Prefix))
      Result.IntrinsicPrefixes.push_back(Prefix);
    else
      return makeError("cannot exclude '" + Name +
                       "': it is not a family, a type, an opcode, an intrinsic or strictfp");
  }
  return Result;
}

bool Exclusions::has(const Type *T) const {
  return !Types.empty() && is_contained(Types, typeCode(T));
}

bool Exclusions::occurIn(const Module &M) const {
  for (const Function &F : M) {
    auto Starts = [&](StringRef Prefix) { return (F.getName() + ".").str().starts_with(Prefix); };
    if ((StrictFP && F.hasFnAttribute(Attribute::StrictFP)) || any_of(IntrinsicPrefixes, Starts))
      return true;
    for (const Instruction &I : instructions(F))
      if (is_contained(Opcodes, I.getOpcode()) || has(I.getType()) ||
          any_of(I.operand_values(), [&](const Value *V) { return has(V->getType()); }))
        return true;
  }
  return false;
}

} // namespace lanefuzz
