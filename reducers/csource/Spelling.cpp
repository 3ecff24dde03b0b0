#include "reducers/csource/Spelling.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/ValueTypes.h"
#include "llvm/Support/FormatVariadic.h"

#include <charconv>

using namespace llvm;

namespace lanefuzz {

std::string CSpelling::scalarType(Type *Ty, bool Signed) {
  static constexpr std::pair<Type::TypeID, const char *> Plain[] = {
      {Type::VoidTyID, "void"},
      {Type::PointerTyID, "char *"},
      {Type::HalfTyID, "_Float16"},
      {Type::BFloatTyID, "__bf16"},
      {Type::FloatTyID, "float"},
      {Type::DoubleTyID, "double"},
      {Type::X86_FP80TyID, "long double"},
      {Type::FP128TyID, "__float128"}};
  static constexpr std::tuple<unsigned, const char *, const char *> Integers[] = {
      {1, "_Bool", "_Bool"},
      {8, "unsigned char", "signed char"},
      {16, "unsigned short", "short"},
      {32, "unsigned", "int"},
      {64, "unsigned long long", "long long"},
      {128, "unsigned __int128", "__int128"}};
  for (auto [ID, Name] : Plain)
    if (Ty->getTypeID() == ID)
      return Name;
  if (!Ty->isIntegerTy())
    return giveUp();
  for (auto [Width, UnsignedName, SignedName] : Integers)
    if (Ty->isIntegerTy(Width))
      return Signed ? SignedName : UnsignedName;
  return formatv("{0}_BitInt({1})", Signed ? "" : "unsigned ", Ty->getIntegerBitWidth());
}

std::string CSpelling::type(Type *Ty, bool Signed) {
  if (!Ty->isVectorTy())
    return scalarType(Ty, Signed);
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  Type *Element = Ty->getScalarType();
  unsigned Width = Element->getScalarSizeInBits();
  bool IsMask = Element->isIntegerTy(1);
  if (!Vector || Element->isPointerTy() ||
      (Element->isIntegerTy() && !IsMask && (Width < 8 || !isPowerOf2_32(Width))))
    return giveUp();
  std::string Lane = EVT::getEVT(Element).getEVTString();
  if (Element->isIntegerTy() && !Signed)
    Lane.front() = 'u';
  unsigned Lanes = Vector->getNumElements() * Copies;
  std::string Name = formatv("v{0}{1}", Lanes, IsMask ? "b" : Lane);
  Typedefs[Name] = formatv("typedef {0} {1} __attribute__((ext_vector_type({2}){3}));\n",
                           scalarType(Element, Signed), Name, Lanes,
                           Unaligned.contains(Ty) && !Signed ? ", aligned(1)" : "");
  return Name;
}

std::string CSpelling::typedefs() const { return join(make_second_range(Typedefs), ""); }

std::string CSpelling::literal(const Constant &C) {
  if (isa<UndefValue>(C) || C.isNullValue())
    return "0";
  if (const auto *Integer = dyn_cast<ConstantInt>(&C)) {
    const APInt &Value = Integer->getValue();
    if (Value.getSignificantBits() <= 16)
      return toString(Value, 10, /*Signed=*/Value.getBitWidth() > 1);
    return "0x" + toString(Value, 16, /*Signed=*/false) + (Value.getActiveBits() > 64 ? "uwb" : "");
  }
  const auto *Float = dyn_cast<ConstantFP>(&C);
  if (!Float)
    return giveUp();
  APFloat Value = Float->getValue();
  std::string Sign = Value.isNegative() ? "-" : "";
  if (!Value.isFinite())
    return Sign + (Value.isNaN() ? "__builtin_nan(\"\")" : "__builtin_inf()");
  bool Inexact = false;
  Value.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &Inexact);
  char Digits[32];
  std::string Text(Digits, std::to_chars(Digits, std::end(Digits), Value.convertToDouble()).ptr);
  if (Inexact)
    return giveUp();
  return StringRef(Text).find_first_of(".e") == StringRef::npos ? Text + ".0" : Text;
}

std::string CSpelling::constant(const Constant &C) {
  std::string Cast = '(' + type(C.getType()) + ')';
  auto *Vector = dyn_cast<FixedVectorType>(C.getType());
  if (!Vector) {
    std::string Number = literal(C);
    return C.getType()->isIntegerTy(32) && isDigit(Number.front()) ? Number + 'u' : Cast + Number;
  }
  if (const Constant *Splat = C.getSplatValue(); Splat && !C.isNullValue())
    return Cast + literal(*Splat);
  std::vector<std::string> Lanes;
  for (unsigned Index = 0; Index < Vector->getNumElements() * Copies; ++Index) {
    const Constant *Lane = C.getAggregateElement(Index % Vector->getNumElements());
    Lanes.push_back(Lane ? literal(*Lane) : giveUp());
  }
  while (Lanes.size() > 1 && Lanes.back() == "0")
    Lanes.pop_back();
  return Cast + '{' + join(Lanes, ", ") + '}';
}

} // namespace lanefuzz
