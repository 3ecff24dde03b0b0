// What an operation builds with: the program's types, operands, memory and calls.
//
// Operands are drawn in separate statements or inside braces, never as two arguments of one call,
// so that a seed gives the same program with any compiler.
#pragma once

#include "fuzz/gen/Numbers.h"
#include "fuzz/gen/Operation.h"
#include "harness/runner/Capabilities.h"
#include "harness/support/Random.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/NoFolder.h"

namespace lanefuzz {

using llvm::Constant;
using llvm::FixedVectorType;
using llvm::Type;
using llvm::Value;

enum ElementKind : unsigned {
  Masks = 1,
  /// Wider than one bit.
  Ints = 2,
  /// half and bfloat.
  ShortFloats = 4,
  LongFloats = 8,
  Floats = ShortFloats | LongFloats,
  Numbers = Ints | Floats,
  AnyElement = Masks | Numbers,
};

/// Zero for anything but an integer, a float or a fixed vector of them.
unsigned kindOf(Type *T);
/// One for a scalar.
unsigned lanesOf(Type *T);
inline unsigned lanesOf(Value *V) { return lanesOf(V->getType()); }
inline unsigned elementBits(Value *V) { return V->getType()->getScalarSizeInBits(); }
inline unsigned totalBits(Type *T) { return T->getScalarSizeInBits() * lanesOf(T); }
inline Type *vectorOf(Type *Element, unsigned Lanes) {
  return FixedVectorType::get(Element, Lanes);
}
/// A vector or scalar like V, with another element.
inline Type *withElement(Value *V, Type *Element) { return V->getType()->getWithNewType(Element); }

/// The few types and the probabilities that one program is built with. Operations that share types
/// feed each other, and so get combined, far more often than if each drew its own.
struct ProgramConfig {
  llvm::SmallVector<unsigned, 4> Lanes;
  /// At least one of Ints and one of Floats.
  llvm::SmallVector<Type *, 6> Elements;
  /// The chances, in percent, that an operand is a constant, is newly loaded, and is a scalar.
  unsigned ConstantShare = 15, LoadShare = 20, ScalarShare = 11;
  /// Values may be poison, as an out-of-range index or shift amount makes them. That is not
  /// undefined behaviour as long as no branch, address or divisor depends on them.
  bool MakesPoison = false;
  /// Integers may have widths that are not ordinary, such as i3 or i56.
  bool OddWidths = false;
  /// The program is not run, so it may have undefined behaviour.
  bool CompileOnly = false;
  /// The program will go through makeScalable(), so each access is given room to grow.
  bool Scalable = false;

  bool isScalar() const { return ScalarShare == 100; }
};

/// The pointer arguments of a generated kernel. Any other function has the first three roles.
enum BufferRole : unsigned {
  /// Only read, except by workInPlace().
  Input,
  /// Only written.
  Output,
  Scratch,
  /// Each for one masked access, so that a guard page can lie beside it.
  EdgeInput,
  EdgeOutput,
  BufferCount,
};

inline constexpr const char *BufferNames[BufferCount] = {"in", "out", "scratch", "edge.in",
                                                         "edge.out"};

/// F's pointer argument with the role's name, or null.
llvm::Argument *findBuffer(const llvm::Function &F, BufferRole Which);

struct Address {
  Value *Pointer;
  llvm::Align Alignment;
};

class OperationPicker;
struct TargetTables;

/// What the builders of one module's functions share.
struct BuildContext {
  Random &R;
  const TargetTables &Tables;
  const Capabilities &Known;
  const Target &Tgt;
  /// From enabledFeatures().
  llvm::StringSet<> Features;
  ProgramConfig Config;
  OperationPicker &Operations;
  /// The first unused byte of each buffer.
  unsigned Used[BufferCount] = {};
  /// How many regions and helper functions enclose the operation being built.
  unsigned Depth = 0;
};

class Builder {
public:
  /// Builds at the end of Block, or wherever IR is then pointed. Buffers are by enum BufferRole.
  Builder(BuildContext &Shared, llvm::BasicBlock *Block, ArrayRef<Value *> Buffers);

  BuildContext &Shared;
  Random &R;
  llvm::IRBuilder<llvm::NoFolder> IR;
  NumberSource Integers{R};

  // The target.

  /// Needs is a list such as "avx512vnni,avx512vl|avxvnni", where "," binds more tightly. A word is
  /// a feature, a property from TargetTables::Hardware, an intrinsic of the release ("llvm.scmp"),
  /// a first release ("18+") or "compile-only". An empty list holds.
  bool has(StringRef Needs) const;
  /// The release has the intrinsic, and this function may call it.
  bool canCall(llvm::Intrinsic::ID ID) const;
  bool compileOnly() const { return Shared.Config.CompileOnly; }
  bool makesPoison() const { return Shared.Config.MakesPoison; }
  /// Operation::Variant of the row that is being built.
  unsigned variant() const { return Variant; }
  llvm::Function &function() const { return *IR.GetInsertBlock()->getParent(); }

  // Types.

  unsigned lanes() { return R.pick(Shared.Config.Lanes); }
  /// One of the program's element types, if it has one of these kinds.
  Type *element(unsigned Kinds);
  Type *vectorType(unsigned Kinds);
  Type *intType(unsigned Bits, unsigned Lanes) { return vectorOf(IR.getIntNTy(Bits), Lanes); }

  // Operands. None has a poison lane unless makesPoison().

  /// An earlier result, a conversion of one, a load, a broadcast or a constant.
  Value *get(Type *T);
  Value *like(Value *V) { return get(V->getType()); }
  /// As get(), but not a constant.
  Value *variable(Type *T);
  /// As get(), but never poison and with no unspecified bit, so that a branch, an address or a
  /// divisor may depend on it.
  Value *deterministic(Type *T);
  /// Some vector with one of these kinds of element, most often a recent result.
  Value *vector(unsigned Kinds);
  /// A scalar, as often as the configuration says, or else vector().
  Value *operand(unsigned Kinds);
  /// A deterministic() vector of i1.
  Value *mask(unsigned Lanes) { return deterministic(intType(1, Lanes)); }
  /// A deterministic() i1, most often a test of a mask.
  Value *condition();
  /// A new input. Where it has one use, the backend can fold it as a memory operand.
  Value *load(Type *T);
  /// A newly loaded scalar in every lane.
  Value *broadcast(Type *T);
  /// Often an edge value or a regular pattern. No lane is poison.
  Constant *constant(Type *T);
  /// Whole, or if makesPoison() perhaps with some lanes that are poison or undef.
  Constant *withPoisonLanes(Constant *Whole);
  /// V as any other type that has a kindOf(), by bitcast, or by changing its lanes and elements.
  Value *convert(Value *V, Type *To);
  /// A comparison of V with something like it.
  Value *compare(Value *V);

  // Memory. Bytes is at most MaxAccess.

  static constexpr unsigned MaxAccess = 8192;
  /// Bytes of a buffer that are not yet in use, while it has any. The alignment is drawn.
  Address reserve(BufferRole Which, unsigned Bytes, unsigned MinAlignment = 1);
  /// As reserve() of Input or Output, but the edge buffer while that is unused.
  Address reserveEdge(BufferRole Which, unsigned Bytes, unsigned MinAlignment);
  Value *buffer(BufferRole Which) const { return Buffers[Which]; }
  /// Writes V to the output.
  Value *store(Value *V);

  // Results.

  /// Calls an intrinsic, whose overloads follow from the types.
  Value *call(llvm::Intrinsic::ID ID, Type *Result, ArrayRef<Value *> Args);
  /// Likewise, where the result has the type of the first argument.
  Value *call(llvm::Intrinsic::ID ID, ArrayRef<Value *> Args);
  /// V, or a select of V against zero or one of its operands, which becomes a masked instruction.
  Value *maybeMasked(Value *V);
  /// Lets later operations use V. It is stored in the end if none does. Returns V.
  Value *keep(Value *V);

  // Structure.

  /// Draws and builds Count operations.
  void build(unsigned Count);
  /// Lets operations use values that were there before this builder.
  void addValues(ArrayRef<Value *> Earlier) { Values.append(Earlier.begin(), Earlier.end()); }
  /// The values that operations may use, oldest first.
  ArrayRef<Value *> values() const { return Values; }
  /// Removes all but the first Count of values(), and stores those that have no use.
  void storeUnused(size_t Count);

  /// While this is set, load() and store() access the element at Index of an array of Length.
  struct ArrayLoop {
    Value *Index;
    unsigned Length;
  };
  std::optional<ArrayLoop> InLoop;

private:
  /// Where the next load or store of a T goes.
  Address place(BufferRole Which, Type *T);
  bool hasWord(StringRef Word) const;
  Value *recent(llvm::function_ref<bool(Value *)> Fits);
  Value *derive(Type *T, bool Deterministic);
  Value *convertElements(Value *V, Type *Element);

  llvm::SmallVector<Value *, BufferCount> Buffers;
  llvm::SmallVector<Value *, 64> Values;
  /// The values that the operation being built has drawn or made so far.
  llvm::SmallVector<Value *, 8> Drawn;
  unsigned Variant = 0;
};

/// Deletes the instructions and functions that nothing uses and that have no effect.
void removeUnused(llvm::Module &M);

} // namespace lanefuzz
