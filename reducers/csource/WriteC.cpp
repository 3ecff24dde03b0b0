#include "reducers/csource/WriteC.h"

#include "reducers/csource/Expressions.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace lanefuzz {
namespace {

constexpr unsigned MostInstructions = 30;

/// Names of IR values that C does not allow, or that clang takes for a library function.
constexpr StringRef Reserved[] = {
    "asm",   "auto",     "break",  "case",     "char",   "const",  "continue", "default",
    "do",    "double",   "else",   "enum",     "extern", "float",  "for",      "goto",
    "if",    "inline",   "int",    "linux",    "long",   "main",   "register", "return",
    "short", "signed",   "sizeof", "static",   "struct", "switch", "typedef",  "union",
    "unix",  "unsigned", "void",   "volatile", "while"};

/// The one type that is loaded and stored through Pointer, if it has no other use.
Type *pointeeOf(const Argument &Pointer) {
  Type *Pointee = nullptr;
  for (const Use &U : Pointer.uses()) {
    const auto *I = cast<Instruction>(U.getUser());
    const auto *Call = dyn_cast<CallInst>(I);
    Type *Accessed = nullptr;
    if (getLoadStorePointerOperand(I) == &Pointer)
      Accessed = getLoadStoreType(I);
    else if (Call && Call->getIntrinsicID()) // A masked access takes a pointer to the first lane.
      Accessed = (I->getType()->isVoidTy() ? I->getOperand(0) : I)->getType()->getScalarType();
    if (!Accessed || Accessed->isPointerTy() || (Pointee && Pointee != Accessed))
      return nullptr;
    Pointee = Accessed;
  }
  return Pointee;
}

unsigned copiesToFillARegister(const Module &M) {
  constexpr uint64_t RegisterBits = 128;
  uint64_t Longest = 0;
  for (const Function &F : M)
    for (const Instruction &I : instructions(F))
      for (const Value *Operand : I.operand_values())
        if (isa<FixedVectorType>(Operand->getType()) &&
            Operand->getType()->getScalarSizeInBits() > 1)
          Longest = std::max(Longest, Operand->getType()->getPrimitiveSizeInBits().getFixedValue());
  return Longest == 0 ? 1 : PowerOf2Ceil(divideCeil(RegisterBits, Longest));
}

/// How a value is kept in memory.
Type *storedType(Type *Ty) {
  return Ty->isVectorTy() && Ty->isIntOrIntVectorTy(1) ? Ty->getWithNewBitWidth(8) : Ty;
}

class Writer {
public:
  Writer(const Module &M, CStyle Style) : M(M), Style(Style), Expressions(Spell) {
    if (Style.FullVectors)
      Spell.Copies = copiesToFillARegister(M);
  }

  std::optional<CProgram> write() {
    for (const Function &F : M) {
      for (const Instruction &I : instructions(F))
        noteAlignment(I);
      if (!F.isIntrinsic())
        Expressions.Names[&F] = fresh(F.use_empty() ? "f" : "g");
    }
    // Prototypes come first, so that the order of the definitions does not matter.
    std::string Code;
    for (const Function &F : M)
      if (!F.isIntrinsic() && !F.use_empty())
        Code += (F.isDeclaration() ? "" : "__attribute__((noinline)) ") + signature(F) + ";\n";
    for (const Function &F : M)
      if (!F.isDeclaration())
        Code += definition(F);
    if (Spell.gaveUp())
      return std::nullopt;
    return CProgram{Spell.typedefs() + Code, {Expressions.Flags.begin(), Expressions.Flags.end()}};
  }

private:
  void noteAlignment(const Instruction &I) {
    if (isa<LoadInst, StoreInst>(I) &&
        getLoadStoreAlignment(&I) < M.getDataLayout().getABITypeAlign(getLoadStoreType(&I)))
      Spell.Unaligned.insert(getLoadStoreType(&I));
  }

  /// An identifier like Hint that is not in use.
  std::string fresh(StringRef Hint) {
    std::string Stem = Hint.str();
    std::ranges::replace_if(Stem, [](char C) { return !isAlnum(C); }, '_');
    if (Stem.empty() || !isAlpha(Stem.front()) || is_contained(Reserved, Stem))
      Stem = 't' + Stem;
    std::string Name = Stem;
    for (unsigned Number = 2; !Taken.insert(Name).second; ++Number)
      Name = Stem + utostr(Number);
    return Name;
  }

  std::string declare(Type *Ty, const Twine &Name) {
    std::string Text = Spell.type(Ty);
    return (Text + (Ty->isPointerTy() ? "" : " ") + Name).str();
  }

  bool goesThroughMemory(const Function &F, Type *Ty) const {
    return Style.ThroughMemory && F.use_empty() && !Ty->isVoidTy() && !Ty->isPointerTy();
  }

  std::string converted(const std::string &Value, Type *From, Type *To) {
    return From == To ? Value : Expressions.convert(Value, To);
  }

  /// Also names the parameters, and sets Prologue and Out.
  std::string signature(const Function &F) {
    if (F.getCallingConv() != CallingConv::C || F.isVarArg())
      return Spell.giveUp();
    std::vector<std::string> Parameters;
    for (const Argument &A : F.args()) {
      std::string &Name = Expressions.Names[&A];
      if (Name.empty())
        Name = fresh(A.hasName() ? A.getName() : "a");
      if (goesThroughMemory(F, A.getType())) {
        std::string Place = '*' + fresh('p' + Name);
        Parameters.push_back(declare(storedType(A.getType()), Place));
        Prologue += "  " + declare(A.getType(), Name) + " = " +
                    converted(Place, storedType(A.getType()), A.getType()) + ";\n";
        continue;
      }
      Type *Pointee = A.getType()->isPointerTy() && F.use_empty() ? pointeeOf(A) : nullptr;
      if (Pointee)
        Expressions.Pointees[&A] = Pointee;
      Parameters.push_back(Pointee ? declare(Pointee, '*' + Name) : declare(A.getType(), Name));
    }
    Type *Result = F.getReturnType();
    if (goesThroughMemory(F, Result)) {
      Out = '*' + fresh("out");
      Parameters.push_back(declare(storedType(Result), Out));
      Result = Type::getVoidTy(M.getContext());
    }
    return declare(Result, Expressions.operand(&F)) + '(' +
           (Parameters.empty() ? "void" : join(Parameters, ", ")) + ')';
  }

  std::string definition(const Function &F) {
    Out = Prologue = "";
    std::string Text = signature(F) + " {\n";
    Text += Prologue;
    for (const BasicBlock &Block : drop_begin(F))
      Labels[&Block] = fresh(Block.getName());
    for (const Instruction &I : instructions(F))
      if (const auto *Phi = dyn_cast<PHINode>(&I))
        Text +=
            "  " + declare(I.getType(), Incoming[Phi] = fresh((I.getName() + "_in").str())) + ";\n";
    for (const BasicBlock *Block : ReversePostOrderTraversal(&F)) {
      if (!Block->isEntryBlock())
        Text += Labels[Block] + ":;\n";
      for (const Instruction &I : *Block)
        for (const std::string &Statement : statements(I))
          Text += "  " + Statement + ";\n";
    }
    return Text + "}\n";
  }

  /// A value that only the next instruction stores or returns needs no variable.
  static bool isWrittenInPlace(const Instruction &I) {
    const Instruction *Next = I.getNextNode();
    return I.hasOneUse() && isa<ReturnInst, StoreInst>(Next) && Next->getNumOperands() > 0 &&
           Next->getOperand(0) == &I;
  }

  std::vector<std::string> statements(const Instruction &I) {
    if (I.isTerminator())
      return leave(I);
    if (const auto *Insert = dyn_cast<InsertElementInst>(&I))
      return insert(*Insert);
    const auto *Phi = dyn_cast<PHINode>(&I);
    std::string Value = Phi ? Incoming[Phi] : Expressions.of(I);
    if (I.getType()->isVoidTy())
      return {Value};
    if (!isWrittenInPlace(I))
      return {define(I, Value)};
    Expressions.Names[&I] = Value;
    return {};
  }

  std::string define(const Instruction &I, const std::string &Value) {
    return declare(I.getType(), Expressions.Names[&I] = fresh(I.getName())) + " = " + Value;
  }

  std::vector<std::string> insert(const InsertElementInst &I) {
    // clang 22 makes invalid IR of an assignment to a lane of a _Bool vector.
    if (I.getType()->isIntOrIntVectorTy(1))
      return {Spell.giveUp()};
    std::string Copy = define(I, Expressions.operand(I.getOperand(0)));
    const auto *Lane = dyn_cast<ConstantInt>(I.getOperand(2));
    return {Copy,
            Expressions.operand(&I) + '[' +
                (Lane ? utostr(Lane->getLimitedValue()) : Expressions.operand(I.getOperand(2))) +
                "] = " + Expressions.operand(I.getOperand(1))};
  }

  std::vector<std::string> leave(const Instruction &I) {
    const BasicBlock *Block = I.getParent();
    std::vector<std::string> All;
    if (isa<ReturnInst>(I)) {
      if (const Value *Result = cast<ReturnInst>(I).getReturnValue()) {
        std::string Text = Expressions.operand(Result);
        Type *Ty = Result->getType();
        All.push_back(Out.empty() ? "return " + Text
                                  : Out + " = " + converted(Text, Ty, storedType(Ty)));
      }
      if ((All.empty() || !Out.empty()) && Block->getParent()->size() > 1)
        All.emplace_back("return");
      return All;
    }
    const auto *Branch = dyn_cast<BranchInst>(&I);
    if (!Branch)
      return {isa<UnreachableInst>(I) ? "__builtin_unreachable()" : Spell.giveUp()};
    for (const BasicBlock *Next : successors(Block))
      for (const PHINode &Phi : Next->phis())
        All.push_back(Incoming[&Phi] + " = " +
                      Expressions.operand(Phi.getIncomingValueForBlock(Block)));
    if (Branch->isConditional())
      All.push_back("if (" + Expressions.operand(Branch->getCondition()) + ") goto " +
                    Labels[Branch->getSuccessor(0)]);
    All.push_back("goto " + Labels[Branch->getSuccessor(Branch->getNumSuccessors() - 1)]);
    return All;
  }

  const Module &M;
  CStyle Style;
  CSpelling Spell;
  CExpressions Expressions;
  StringSet<> Taken;
  DenseMap<const BasicBlock *, std::string> Labels;
  /// The variable in which a phi gets its value from the block before.
  DenseMap<const PHINode *, std::string> Incoming;
  /// Where the current function stores its result, if it does not return it.
  std::string Out;
  /// The loads of its arguments.
  std::string Prologue;
};

} // namespace

std::optional<CProgram> writeC(const Module &M, CStyle Style) {
  if (M.getInstructionCount() == 0 || M.getInstructionCount() > MostInstructions)
    return std::nullopt;
  return Writer(M, Style).write();
}

} // namespace lanefuzz
