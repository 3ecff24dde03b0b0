#include "fuzz/gen/IntrinsicShapes.h"

#include "fuzz/gen/Common.h"
#include "fuzz/gen/Scalable.h"
#include "fuzz/gen/TargetTables.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace lanefuzz {

using namespace llvm;

static constexpr unsigned NamesPerRow = 64;

static Type *elementNamed(Builder &B, char Letter) {
  Type *All[] = {B.IR.getInt8Ty(), B.IR.getInt16Ty(),  B.IR.getInt32Ty(), B.IR.getInt64Ty(),
                 B.IR.getHalfTy(), B.IR.getBFloatTy(), B.IR.getFloatTy(), B.IR.getDoubleTy()};
  return All[StringRef("bhsdHBFD").find(Letter)];
}

/// Mostly one of the program's own types, so that the call is tied to other operations.
static Type *drawType(Builder &B, const ShapeTable &Table, const IntrinsicShape &Row) {
  Type *Element = elementNamed(B, *B.R.pickWeighted(Row.Elements, [&](char Letter) {
    return is_contained(B.Shared.Config.Elements, elementNamed(B, Letter)) ? 5 : 1;
  }));
  unsigned Width = Element->getScalarSizeInBits();
  unsigned Bits = std::clamp(bit_floor(B.lanes()) * Width, Table.LeastBits, Table.MostBits);
  // A fixed vector of one lane would be taken for the form on scalars.
  return vectorOf(Element,
                  std::max((Row.Bits ? Row.Bits : Bits) / Width, Table.Scalable ? 1U : 2U));
}

static Type *typeFor(Builder &B, char Letter, Type *T) {
  unsigned Lanes = lanesOf(T), Bits = T->getScalarSizeInBits();
  auto Sized = [&](unsigned Width) -> Type * {
    if (T->isIntOrIntVectorTy())
      return B.IR.getIntNTy(Width);
    return Width == 16 ? B.IR.getHalfTy() : Width == 32 ? B.IR.getFloatTy() : B.IR.getDoubleTy();
  };
  switch (Letter) {
  case 'v':
    return T;
  case 'o':
    return B.R.oneIn(3) ? T->getScalarType() : T;
  case 'e':
    return T->getScalarType();
  case 'i':
  case 'j':
    return B.intType(Bits, Lanes);
  case 'n':
  case 'N':
    return vectorOf(Sized(Bits / 2), Letter == 'n' ? Lanes : 2 * Lanes);
  case 'Q':
    return vectorOf(Sized(Bits / 4), 4 * Lanes);
  case 'w':
    return vectorOf(Sized(2 * Bits), Lanes);
  case 'x':
  case 'X':
    return vectorOf(B.IR.getBFloatTy(), Letter == 'x' ? Lanes : 2 * Lanes);
  case 'p':
  case 'P':
  case 'A':
    return B.intType(1, Letter == 'p' ? Lanes : Letter == 'P' ? 2 * Lanes : 16);
  default:
    return B.IR.getIntNTy(Letter == 'z' ? 1 : Letter == 'k' ? 32 : 64);
  }
}

/// T is the table's type, and Wanted the operand's.
static Value *drawOperand(Builder &B, char Letter, Type *T, Type *Wanted) {
  switch (Letter) {
  case 't':
    return B.R.oneIn(4) ? nullptr : B.get(Wanted);
  case 'j':
    return below(B, Wanted, 4 * uint64_t(lanesOf(T)));
  case 'l':
    return below(B, Wanted, B.R.pick({4, 16, 64}));
  case 'L': {
    Value *Length =
        B.R.oneIn(3) ? number(Wanted, lanesOf(T)) : below(B, Wanted, uint64_t(lanesOf(T)) + 1);
    bool Scales = B.Shared.Config.Scalable && B.R.percent(70);
    return Scales ? B.IR.CreateMul(Length, B.IR.CreateVScale(Wanted)) : Length;
  }
  case 'k':
    return number(Wanted, B.R.oneIn(2) ? 31 : B.R.pick({0, 1, 2, 3, 4, 7, 8, 9, 10, 29, 30}));
  case 'y':
    return number(Wanted, B.R.oneIn(2) ? 0 : B.R.below(4));
  case '7':
    return number(Wanted, 7);
  default:
    return B.get(Wanted);
  }
}

Value *callShaped(Builder &B, const ShapeTable &Table) {
  const IntrinsicShape &Row = Table.Rows[B.variant() / NamesPerRow];
  bool Masked = Row.Shape.contains('[') && B.R.oneIn(2);
  StringRef Name = *std::next(split(Row.Names, ' ').begin(), B.variant() % NamesPerRow);
  Intrinsic::ID ID =
      Intrinsic::lookupIntrinsicID((Table.Prefix + Name + (Masked ? ".mask" : "")).str());
  if (!ID || !B.canCall(ID))
    return nullptr;

  Type *T = drawType(B, Table, Row);
  std::string Letters;
  SmallVector<Type *> Types;
  bool Optional = false;
  for (char Letter : Row.Shape)
    if (Letter == '[' || Letter == ']') {
      Optional = Letter == '[';
    } else if (Letter != '=' && (Masked || !Optional)) {
      Letters += Letter;
      Types.push_back(Letter == 't' ? Types[0] : typeFor(B, Letter, T));
    }
  const Architecture &Arch = B.Shared.Tables.Arch;
  auto IsAllowed = [&](Type *Each) {
    return (!Each->getScalarType()->isHalfTy() || B.has(Table.HalfNeeds)) &&
           (!Table.Scalable ||
            Arch.missingForScalable(*Each->getScalarType(), B.Shared.Features).empty());
  };
  auto Real = map_to_vector(
      Types, [&](Type *Each) { return Table.Scalable ? VectorBridge::scalableType(Each) : Each; });
  if (SmallVector<Type *> Overloads;
      !all_of(Types, IsAllowed) ||
      !Intrinsic::getIntrinsicSignature(
          ID, FunctionType::get(Real[0], ArrayRef(Real).drop_front(), false), Overloads))
    return nullptr;

  VectorBridge Bridge(B.IR, Arch);
  SmallVector<Value *> Args;
  for (auto [Letter, Fixed, Passed] : drop_begin(zip(Letters, Types, Real))) {
    Value *Arg = drawOperand(B, Letter, T, Fixed);
    if (Table.Scalable && isa_and_nonnull<Constant>(Arg) && Fixed->isVectorTy())
      if (Constant *Lane = cast<Constant>(Arg)->getSplatValue())
        Arg = ConstantVector::getSplat(cast<VectorType>(Passed)->getElementCount(), Lane);
    Args.push_back(!Arg ? PoisonValue::get(Passed) : Table.Scalable ? Bridge.toScalable(Arg) : Arg);
  }
  return Bridge.toFixed(B.call(ID, Real[0], Args));
}

std::vector<Operation> shapedOperations(const ShapeTable &Table, Value *(*Build)(Builder &)) {
  std::vector<Operation> Rows;
  for (auto [Index, Row] : enumerate(Table.Rows)) {
    unsigned Variant = Index * NamesPerRow;
    for (StringRef Name : split(Row.Names, ' '))
      Rows.push_back({Name, Row.Weight, Build, Table.Needs, Variant++});
  }
  return Rows;
}

} // namespace lanefuzz
