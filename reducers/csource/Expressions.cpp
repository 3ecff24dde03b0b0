#include "reducers/csource/Expressions.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace lanefuzz {
namespace {

struct Builtin {
  Intrinsic::ID ID;
  /// What follows "__builtin_".
  const char *Name;
  unsigned Operands;
  bool Signed = false;
};

/// Intrinsics whose first operands are those of a builtin that takes any type.
constexpr Builtin Builtins[] = {
    {Intrinsic::abs, "elementwise_abs", 1, true},
    {Intrinsic::smax, "elementwise_max", 2, true},
    {Intrinsic::smin, "elementwise_min", 2, true},
    {Intrinsic::umax, "elementwise_max", 2},
    {Intrinsic::umin, "elementwise_min", 2},
    {Intrinsic::sadd_sat, "elementwise_add_sat", 2, true},
    {Intrinsic::ssub_sat, "elementwise_sub_sat", 2, true},
    {Intrinsic::uadd_sat, "elementwise_add_sat", 2},
    {Intrinsic::usub_sat, "elementwise_sub_sat", 2},
    {Intrinsic::ctpop, "elementwise_popcount", 1},
    {Intrinsic::bitreverse, "elementwise_bitreverse", 1},
    {Intrinsic::fshl, "elementwise_fshl", 3},
    {Intrinsic::fshr, "elementwise_fshr", 3},
    {Intrinsic::fabs, "elementwise_abs", 1},
    {Intrinsic::sqrt, "elementwise_sqrt", 1},
    {Intrinsic::fma, "elementwise_fma", 3},
    {Intrinsic::copysign, "elementwise_copysign", 2},
    {Intrinsic::canonicalize, "elementwise_canonicalize", 1},
    {Intrinsic::ldexp, "elementwise_ldexp", 2, true},
    {Intrinsic::floor, "elementwise_floor", 1},
    {Intrinsic::ceil, "elementwise_ceil", 1},
    {Intrinsic::trunc, "elementwise_trunc", 1},
    {Intrinsic::rint, "elementwise_rint", 1},
    {Intrinsic::nearbyint, "elementwise_nearbyint", 1},
    {Intrinsic::round, "elementwise_round", 1},
    {Intrinsic::roundeven, "elementwise_roundeven", 1},
    {Intrinsic::minnum, "elementwise_minnum", 2},
    {Intrinsic::maxnum, "elementwise_maxnum", 2},
    {Intrinsic::minimum, "elementwise_minimum", 2},
    {Intrinsic::maximum, "elementwise_maximum", 2},
    {Intrinsic::minimumnum, "elementwise_minimumnum", 2},
    {Intrinsic::maximumnum, "elementwise_maximumnum", 2},
    {Intrinsic::pow, "elementwise_pow", 2},
    {Intrinsic::exp, "elementwise_exp", 1},
    {Intrinsic::exp2, "elementwise_exp2", 1},
    {Intrinsic::log, "elementwise_log", 1},
    {Intrinsic::log2, "elementwise_log2", 1},
    {Intrinsic::sin, "elementwise_sin", 1},
    {Intrinsic::cos, "elementwise_cos", 1},
    {Intrinsic::vector_reduce_add, "reduce_add", 1},
    {Intrinsic::vector_reduce_mul, "reduce_mul", 1},
    {Intrinsic::vector_reduce_and, "reduce_and", 1},
    {Intrinsic::vector_reduce_or, "reduce_or", 1},
    {Intrinsic::vector_reduce_xor, "reduce_xor", 1},
    {Intrinsic::vector_reduce_smax, "reduce_max", 1, true},
    {Intrinsic::vector_reduce_smin, "reduce_min", 1, true},
    {Intrinsic::vector_reduce_umax, "reduce_max", 1},
    {Intrinsic::vector_reduce_umin, "reduce_min", 1},
    {Intrinsic::vector_reduce_fmax, "reduce_max", 1},
    {Intrinsic::vector_reduce_fmin, "reduce_min", 1},
    {Intrinsic::vector_reduce_fmaximum, "reduce_maximum", 1},
    {Intrinsic::vector_reduce_fminimum, "reduce_minimum", 1},
    {Intrinsic::bswap, "bswapg", 1},
};

bool isMask(const Type *Ty) { return Ty->isIntOrIntVectorTy(1); }

/// The instruction or intrinsic that a constrained intrinsic stands for. One of the two is zero.
std::pair<unsigned, Intrinsic::ID> unconstrained(Intrinsic::ID ID) {
  switch (ID) {
#define INSTRUCTION(NAME, OPERANDS, ROUNDS, INTRINSIC)                                             \
  case Intrinsic::INTRINSIC:                                                                       \
    return {Instruction::NAME, Intrinsic::not_intrinsic};
#define FUNCTION(NAME, OPERANDS, ROUNDS, INTRINSIC)                                                \
  case Intrinsic::INTRINSIC:                                                                       \
    return {0, Intrinsic::NAME};
#include "llvm/IR/ConstrainedOps.def"
  default:
    return {0, ID};
  }
}

} // namespace

std::string CExpressions::operand(const Value *V) {
  if (auto Found = Names.find(V); Found != Names.end())
    return Found->second;
  const auto *C = dyn_cast<Constant>(V);
  return C ? Spell.constant(*C) : Spell.giveUp();
}

std::string CExpressions::operand(const Value *V, bool Signed) {
  Type *Ty = V->getType();
  if (!Signed || !Ty->isIntOrIntVectorTy())
    return operand(V);
  // A true i1 is -1 as a signed number, and a _Bool is never negative.
  if (isMask(Ty))
    return '-' + convert(operand(V), Ty->getWithNewBitWidth(8), /*Signed=*/true);
  return '(' + Spell.type(Ty, /*Signed=*/true) + ')' + operand(V);
}

std::string CExpressions::asUnsigned(const std::string &Expression, Type *Ty) {
  if (isMask(Ty))
    return convert(Expression, Ty);
  return Ty->isVectorTy() && Ty->isIntOrIntVectorTy()
             ? '(' + Spell.type(Ty) + ")(" + Expression + ')'
             : Expression;
}

std::string CExpressions::convert(const std::string &Expression, Type *To, bool Signed) {
  std::string Name = Spell.type(To, Signed);
  if (To->isVectorTy())
    return "__builtin_convertvector(" + Expression + ", " + Name + ')';
  return '(' + Name + ')' +
         (StringRef(Expression).contains(' ') ? '(' + Expression + ')' : Expression);
}

std::string CExpressions::pointerTo(Type *Ty, const Value *Pointer, bool Volatile) {
  if (Pointees.lookup(Pointer) == Ty && !Volatile)
    return operand(Pointer);
  if (Pointees.lookup(Pointer) != Ty)
    Flags.insert("-fno-strict-aliasing");
  return formatv("({0}{1} *){2}", Spell.type(Ty), Volatile ? " volatile" : "", operand(Pointer));
}

std::string CExpressions::arithmetic(unsigned Opcode, const Instruction &I) {
  static constexpr std::pair<unsigned, const char *> Operators[] = {
      {Instruction::Add, "+"},   {Instruction::FAdd, "+"},  {Instruction::Sub, "-"},
      {Instruction::FSub, "-"},  {Instruction::Mul, "*"},   {Instruction::FMul, "*"},
      {Instruction::UDiv, "/"},  {Instruction::SDiv, "/"},  {Instruction::FDiv, "/"},
      {Instruction::URem, "%"},  {Instruction::SRem, "%"},  {Instruction::Shl, "<<"},
      {Instruction::LShr, ">>"}, {Instruction::AShr, ">>"}, {Instruction::And, "&"},
      {Instruction::Or, "|"},    {Instruction::Xor, "^"}};
  Type *Ty = I.getType();
  if (isMask(Ty) && is_contained({Instruction::Add, Instruction::Sub}, Opcode))
    Opcode = Instruction::Xor;
  else if (isMask(Ty) && Opcode == Instruction::Mul)
    Opcode = Instruction::And;
  else if (isMask(Ty) && !Instruction::isBitwiseLogicOp(Opcode))
    return Spell.giveUp();
  bool Signed = is_contained({Instruction::SDiv, Instruction::SRem, Instruction::AShr}, Opcode);
  std::string Left = operand(I.getOperand(0), Signed), Right = operand(I.getOperand(1), Signed);
  if (Opcode == Instruction::FRem)
    return "__builtin_elementwise_fmod(" + Left + ", " + Right + ')';
  // Without this, clang computes in float.
  if (Ty->getScalarType()->is16bitFPTy())
    Flags.insert("-fexcess-precision=16");
  // A short is promoted to int, where these two can overflow.
  if (Ty->isIntegerTy(16) && is_contained({Instruction::Mul, Instruction::Shl}, Opcode))
    Left = "(unsigned)" + Left;
  const auto *Row = find_if(Operators, [&](auto &Each) { return Each.first == Opcode; });
  std::string Text = Left + ' ' + Row->second + ' ' + Right;
  return Signed ? asUnsigned(Text, Ty) : Text;
}

std::string CExpressions::conversion(unsigned Opcode, const Instruction &I) {
  const Value *From = I.getOperand(0);
  Type *To = I.getType();
  switch (Opcode) {
  case Instruction::BitCast:
    return "__builtin_bit_cast(" + Spell.type(To) + ", " + operand(From) + ')';
  case Instruction::Trunc:
    return convert(operand(From) + (isMask(To) ? " & 1" : ""), To);
  case Instruction::FPToSI:
    return isMask(To) ? Spell.giveUp() : asUnsigned(convert(operand(From), To, true), To);
  case Instruction::SExt:
  case Instruction::SIToFP:
    return convert(operand(From, /*Signed=*/true), To);
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
  case Instruction::ZExt:
  case Instruction::UIToFP:
  case Instruction::FPToUI:
  case Instruction::FPExt:
  case Instruction::FPTrunc:
    return convert(operand(From), To);
  default:
    return Spell.giveUp();
  }
}

std::string CExpressions::comparison(CmpInst::Predicate Predicate, const Instruction &I) {
  static constexpr std::pair<StringRef, const char *> Tests[] = {
      {"eq", "{0} == {1}"},
      {"ne", "{0} != {1}"},
      {"lt", "{0} < {1}"},
      {"le", "{0} <= {1}"},
      {"gt", "{0} > {1}"},
      {"ge", "{0} >= {1}"},
      {"one", "({0} < {1}) | ({0} > {1})"},
      {"ord", "({0} == {0}) & ({1} == {1})"}};
  // C's comparisons are the ordered ones, apart from !=.
  bool Invert = CmpInst::isUnordered(Predicate) && Predicate != CmpInst::FCMP_UNE;
  StringRef Name =
      CmpInst::getPredicateName(Invert ? CmpInst::getInversePredicate(Predicate) : Predicate);
  if (Name != "one" && Name != "ord" && Name.size() == 3)
    Name = Name.drop_front();
  const auto *Row = find_if(Tests, [&](auto &Each) { return Each.first == Name; });
  if (Row == std::end(Tests))
    return Spell.giveUp();
  bool Signed = CmpInst::isSigned(Predicate);
  std::string Text =
      formatv(Row->second, operand(I.getOperand(0), Signed), operand(I.getOperand(1), Signed));
  if (!I.getType()->isVectorTy())
    return Invert ? "!(" + Text + ')' : Text;
  return (Invert ? "~" : "") + convert(Text, I.getType());
}

std::string CExpressions::address(const GetElementPtrInst &I) {
  const DataLayout &Layout = I.getDataLayout();
  unsigned Width = Layout.getIndexTypeSizeInBits(I.getType());
  SmallMapVector<Value *, APInt, 4> Scaled;
  APInt Offset(Width, 0);
  if (I.getType()->isVectorTy() || !I.collectOffset(Layout, Width, Scaled, Offset))
    return Spell.giveUp();
  std::string Text = operand(I.getPointerOperand());
  for (const auto &[Index, Scale] : Scaled)
    Text += " + " + operand(Index, /*Signed=*/true) +
            (Scale.isOne() ? "" : " * " + itostr(Scale.getSExtValue()) + "ll");
  return Offset.isZero() ? Text : Text + " + " + itostr(Offset.getSExtValue());
}

std::string CExpressions::shuffle(const ShuffleVectorInst &I) {
  std::string First = operand(I.getOperand(0));
  std::string Text = "__builtin_shufflevector(" + First + ", " +
                     (isa<UndefValue>(I.getOperand(1)) ? First : operand(I.getOperand(1)));
  // Each copy of the result takes its lanes from the same copy of the operands.
  int Length = cast<VectorType>(I.getOperand(0)->getType())->getElementCount().getKnownMinValue();
  int Copies = Spell.Copies;
  for (int Copy = 0; Copy < Copies; ++Copy)
    for (int Lane : I.getShuffleMask())
      Text +=
          ", " +
          itostr(Lane < 0 ? -1 : (Lane % Length) + (Length * (Copy + (Lane / Length * Copies))));
  return Text + ')';
}

std::string CExpressions::access(const Instruction &I) {
  if (I.isAtomic())
    return Spell.giveUp();
  std::string Pointer =
      pointerTo(getLoadStoreType(&I), getLoadStorePointerOperand(&I), I.isVolatile());
  bool NonTemporal = I.hasMetadata(LLVMContext::MD_nontemporal);
  if (isa<LoadInst>(I))
    return NonTemporal ? "__builtin_nontemporal_load(" + Pointer + ')' : '*' + Pointer;
  std::string Stored = operand(I.getOperand(0));
  return NonTemporal ? "__builtin_nontemporal_store(" + Stored + ", " + Pointer + ')'
                     : '*' + Pointer + " = " + Stored;
}

std::string CExpressions::maskedAccess(const CallInst &I) {
  Intrinsic::ID ID = I.getIntrinsicID();
  bool IsLoad = !I.getType()->isVoidTy();
  const Value *Data = I.getArgOperand(IsLoad ? 2 : 0);
  const Value *Pointer = I.getArgOperand(IsLoad ? 0 : 1);
  std::string Mask = operand(I.getArgOperand(IsLoad ? 1 : 2));
  std::string Base = pointerTo(Data->getType()->getScalarType(), Pointer);
  if (IsLoad)
    return formatv("__builtin_masked_{0}load({1}, {2}, {3})",
                   ID == Intrinsic::masked_expandload ? "expand_" : "", Mask, Base, operand(Data));
  return formatv("__builtin_masked_{0}store({1}, {2}, {3})",
                 ID == Intrinsic::masked_compressstore ? "compress_" : "", Mask, operand(Data),
                 Base);
}

std::string CExpressions::intrinsic(Intrinsic::ID ID, const CallInst &I) {
  auto Argument = [&](unsigned Index) { return operand(I.getArgOperand(Index)); };
  Type *Ty = I.getType();
  switch (ID) {
  case Intrinsic::masked_load:
  case Intrinsic::masked_store:
  case Intrinsic::masked_expandload:
  case Intrinsic::masked_compressstore:
    return maskedAccess(I);
  case Intrinsic::fptosi_sat:
  case Intrinsic::fptoui_sat:
    Flags.insert("-fno-strict-float-cast-overflow");
    return conversion(ID == Intrinsic::fptosi_sat ? Instruction::FPToSI : Instruction::FPToUI, I);
  case Intrinsic::fmuladd: // clang contracts within one expression.
    return Argument(0) + " * " + Argument(1) + " + " + Argument(2);
  case Intrinsic::ctlz:
  case Intrinsic::cttz:
    return formatv("__builtin_elementwise_c{0}zg({1}, {2})", ID == Intrinsic::ctlz ? 'l' : 't',
                   Argument(0), operand(ConstantInt::get(Ty, Ty->getScalarSizeInBits())));
  case Intrinsic::scmp:
  case Intrinsic::ucmp: {
    bool Signed = ID == Intrinsic::scmp;
    // A true lane of a vector comparison is -1.
    return convert(
        formatv(Ty->isVectorTy() ? "({0} < {1}) - ({0} > {1})" : "({0} > {1}) - ({0} < {1})",
                operand(I.getArgOperand(0), Signed), operand(I.getArgOperand(1), Signed)),
        Ty);
  }
  default:
    break;
  }
  const Builtin *Row = find_if(Builtins, [&](const Builtin &Each) { return Each.ID == ID; });
  if (Row == std::end(Builtins))
    return Spell.giveUp();
  std::vector<std::string> Arguments;
  Arguments.reserve(Row->Operands);
  for (unsigned Index = 0; Index < Row->Operands; ++Index)
    Arguments.push_back(operand(I.getArgOperand(Index), Row->Signed));
  std::string Text = formatv("__builtin_{0}({1})", Row->Name, join(Arguments, ", "));
  return Row->Signed ? asUnsigned(Text, Ty) : Text;
}

std::string CExpressions::call(const CallInst &I) {
  if (I.getIntrinsicID()) {
    auto [Opcode, ID] = unconstrained(I.getIntrinsicID());
    if (isa<ConstrainedFPIntrinsic>(I))
      Flags.insert("-ffp-model=strict");
    if (const auto *Compare = dyn_cast<ConstrainedFPCmpIntrinsic>(&I))
      return comparison(Compare->getPredicate(), I);
    if (Opcode)
      return Instruction::isCast(Opcode) ? conversion(Opcode, I) : arithmetic(Opcode, I);
    return intrinsic(ID, I);
  }
  if (!I.getCalledFunction())
    return Spell.giveUp();
  std::vector<std::string> Arguments;
  for (const Value *Each : I.args())
    Arguments.push_back(operand(Each));
  return operand(I.getCalledFunction()) + '(' + join(Arguments, ", ") + ')';
}

std::string CExpressions::of(const Instruction &I) {
  auto Operand = [&](unsigned Index) { return operand(I.getOperand(Index)); };
  if (isa<FPMathOperator>(I) && I.getFastMathFlags().any())
    Flags.insert("-ffast-math");
  if (I.isBinaryOp())
    return arithmetic(I.getOpcode(), I);
  if (I.isCast())
    return conversion(I.getOpcode(), I);
  switch (I.getOpcode()) {
  case Instruction::ICmp:
  case Instruction::FCmp:
    return comparison(cast<CmpInst>(I).getPredicate(), I);
  case Instruction::FNeg:
    return '-' + Operand(0);
  case Instruction::Freeze:
    return Operand(0);
  case Instruction::Select:
    return Operand(0) + " ? " + Operand(1) + " : " + Operand(2);
  case Instruction::ExtractElement: {
    std::string Vector = Operand(0);
    const auto *Lane = dyn_cast<ConstantInt>(I.getOperand(1));
    return (isAlpha(Vector.front()) ? Vector : '(' + Vector + ')') + '[' +
           (Lane ? utostr(Lane->getLimitedValue()) : Operand(1)) + ']';
  }
  case Instruction::ShuffleVector:
    return shuffle(cast<ShuffleVectorInst>(I));
  case Instruction::GetElementPtr:
    return address(cast<GetElementPtrInst>(I));
  case Instruction::Load:
  case Instruction::Store:
    return access(I);
  case Instruction::Call:
    return call(cast<CallInst>(I));
  default:
    return Spell.giveUp();
  }
}

} // namespace lanefuzz
