// Any change moves all the code after it, so functions are compared without their addresses. Within
// a changed function the compiler also picks other registers and stack slots, so instructions are
// compared without those.
#include "fuzz/gate/CodeDiff.h"

#include "fuzz/coverage/Disassembler.h"
#include "harness/support/Paths.h"
#include "harness/symbols/FunctionMap.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/Object/ObjectFile.h"

#include <atomic>
#include <thread>
#include <unordered_map>
#include <unordered_set>

namespace lanefuzz {
namespace {

/// Each watched block costs a trap in every compile that reaches it.
constexpr size_t MostWatchedBlocks = 20000;
/// An instruction is told from its like by so many instructions before it.
constexpr size_t ContextInstructions = 3;

struct Instruction {
  uint64_t Address = 0;
  /// Hashes without addresses outside the function. Shape also leaves out registers, stack offsets
  /// and the distance of a jump.
  uint64_t Exact = 0, Shape = 0;
  /// Where a direct call or jump goes, or 0.
  uint64_t Target = 0;
};

class Decoder {
public:
  std::vector<Instruction> decode(uint64_t Start, ArrayRef<uint8_t> Bytes) {
    std::vector<Instruction> Decoded;
    for (uint64_t At = 0, Size = 0; At < Bytes.size(); At += Size) {
      Size = Machine.decode(Bytes.drop_front(At), Inst);
      if (Size == 0)
        break;
      const llvm::MCInstrDesc &Desc = Machine.instructions().get(Inst.getOpcode());
      Instruction &Each = Decoded.emplace_back(Start + At, Inst.getOpcode(), Inst.getOpcode());
      if ((Desc.isBranch() || Desc.isCall()) && Inst.size() > 0 && Inst.getOperand(0).isImm()) {
        Each.Target = Start + At + Size + Inst.getOperand(0).getImm();
        // The opcode of a jump depends on its distance.
        int64_t Condition = Inst.size() > 1 ? Inst.getOperand(1).getImm() : -1;
        Each.Shape = llvm::hash_combine(Desc.isCall(), Condition);
        uint64_t Offset = Each.Target - Start;
        Each.Exact = llvm::hash_combine(Each.Shape, Offset < Bytes.size() ? Offset : 0);
      } else {
        hashOperands(Each);
      }
    }
    return Decoded;
  }

private:
  /// The base register of `mov rax, [base]`.
  unsigned baseRegister(ArrayRef<uint8_t> Bytes) {
    Machine.decode(Bytes, Inst);
    return Inst.getOperand(1).getReg().id();
  }

  void hashOperands(Instruction &Each) const {
    auto Mix = [](uint64_t &Hash, uint64_t Value) {
      Hash = (Hash ^ Value) * 0x9E3779B97F4A7C15 + 1;
    };
    for (unsigned I = 0; I < Inst.size(); ++I) {
      const llvm::MCOperand &Operand = Inst.getOperand(I);
      if (Operand.isReg()) {
        Mix(Each.Exact, Operand.getReg().id());
        continue;
      }
      // A memory operand is a base, a scale, an index and a displacement.
      bool HasBase = I >= 3 && Inst.getOperand(I - 3).isReg() && Inst.getOperand(I - 2).isImm();
      unsigned Base = HasBase ? Inst.getOperand(I - 3).getReg().id() : 0;
      if (Base != ProgramCounter)
        Mix(Each.Exact, Operand.getImm());
      if (Base != ProgramCounter && Base != StackPointer && Base != FramePointer)
        Mix(Each.Shape, Operand.getImm());
    }
  }

  Disassembler Machine;
  llvm::MCInst Inst;
  unsigned ProgramCounter = baseRegister({0x48, 0x8b, 0x05, 0, 0, 0, 0});
  unsigned StackPointer = baseRegister({0x48, 0x8b, 0x04, 0x24});
  unsigned FramePointer = baseRegister({0x48, 0x8b, 0x45, 0});
};

struct Function {
  uint64_t Address = 0;
  ArrayRef<uint8_t> Bytes;
  /// Of its instructions, whatever they call.
  uint64_t Hash = 0;
  std::vector<uint64_t> Callees;
};

class Library {
public:
  Error load(StringRef Path) {
    LF_CHECK(llvm::object::ObjectFile::createObjectFile(Path).moveInto(File));
    LibrarySection Text = findSection(*File.getBinary(), ".text");
    ArrayRef<uint8_t> Bytes = llvm::arrayRefFromStringRef(Text.Contents);
    for (const LibraryFunction &F : unwindFunctions(*File.getBinary()))
      Functions.push_back({F.Address, Bytes.slice(F.Address - Text.Address, F.Size)});
    return Error::success();
  }

  const Function *startingAt(uint64_t Address) const {
    auto Found = std::ranges::lower_bound(Functions, Address, {}, &Function::Address);
    return Found != Functions.end() && Found->Address == Address ? &*Found : nullptr;
  }

  void hashFunctions(const Library &Other) {
    std::vector<Decoder> Decoders(std::min(availableCores(), 16U));
    std::atomic<size_t> Next = 0;
    std::vector<std::jthread> Threads;
    Threads.reserve(Decoders.size());
    for (Decoder &Reader : Decoders)
      Threads.emplace_back([&] {
        for (size_t I; (I = Next++) < Functions.size();)
          hashFunction(Functions[I], Other, Reader);
      });
    Threads.clear();
    for (const Function &F : Functions)
      Hashes.insert(F.Hash);
  }

  /// Stands for the function at Address in a hash. All changed functions look alike, so that a
  /// change does not spread to the callers.
  uint64_t calleeHash(uint64_t Address, const Library &Other) const {
    const Function *Callee = startingAt(Address);
    return Callee && Other.Hashes.contains(Callee->Hash) ? Callee->Hash : 0;
  }

  /// The functions of which Other has none with the same instructions and callees.
  std::vector<const Function *> missingFrom(const Library &Other) const {
    std::unordered_set<uint64_t> Theirs;
    for (const Function &F : Other.Functions)
      Theirs.insert(Other.hashWithCallees(F, *this));
    std::vector<const Function *> Missing;
    for (const Function &F : Functions)
      if (!Theirs.contains(hashWithCallees(F, Other)))
        Missing.push_back(&F);
    return Missing;
  }

private:
  static void hashFunction(Function &F, const Library &Other, Decoder &Reader) {
    // A function that has the same bytes at the same address in both need not be decoded.
    const Function *Twin = Other.startingAt(F.Address);
    if (Twin && Twin->Bytes == F.Bytes) {
      F.Hash = llvm::hash_value(F.Address);
      return;
    }
    for (const Instruction &Each : Reader.decode(F.Address, F.Bytes)) {
      F.Hash = llvm::hash_combine(F.Hash, Each.Exact);
      if (Each.Target && Each.Target - F.Address >= F.Bytes.size())
        F.Callees.push_back(Each.Target);
    }
  }

  uint64_t hashWithCallees(const Function &F, const Library &Other) const {
    uint64_t Hash = F.Hash;
    for (uint64_t Callee : F.Callees)
      Hash = llvm::hash_combine(Hash, calleeHash(Callee, Other));
    return Hash;
  }

  llvm::object::OwningBinary<llvm::object::ObjectFile> File;
  std::vector<Function> Functions;
  std::unordered_set<uint64_t> Hashes;
};

/// For each instruction of F, its address and a hash of its shape, of where it leads, and of the
/// same for the instructions before it.
std::vector<std::pair<uint64_t, uint64_t>> contextsOf(const Function &F, const Library &Own,
                                                      const Library &Other, Decoder &Reader) {
  std::vector<Instruction> Body = Reader.decode(F.Address, F.Bytes);
  std::vector<uint64_t> Shapes;
  std::vector<std::pair<uint64_t, uint64_t>> Contexts;
  for (const Instruction &Each : Body) {
    auto Target = std::ranges::lower_bound(Body, Each.Target, {}, &Instruction::Address);
    bool IsLocal = Target != Body.end() && Target->Address == Each.Target;
    Shapes.push_back(llvm::hash_combine(Each.Shape, IsLocal ? Target->Shape
                                                            : Own.calleeHash(Each.Target, Other)));
    Contexts.emplace_back(Each.Address,
                          llvm::hash_value(ArrayRef(Shapes).take_back(ContextInstructions + 1)));
  }
  return Contexts;
}

} // namespace

Expected<CodeDiff> diffCode(StringRef Tested, const LibraryCode &Code, StringRef Baseline) {
  Library New, Old;
  LF_CHECK(New.load(Tested));
  LF_CHECK(Old.load(Baseline));
  New.hashFunctions(Old);
  Old.hashFunctions(New);
  std::vector<const Function *> Changed = New.missingFrom(Old);
  auto TooWide = [&] {
    return makeError("the builds differ in too much code (" + Twine(Changed.size()) +
                     " functions)");
  };
  if (Changed.size() > MostWatchedBlocks)
    return TooWide();

  // An instruction is new if the changed functions have more like it than they had.
  Decoder Reader;
  std::unordered_map<uint64_t, int> Gained;
  for (const Function *F : Old.missingFrom(New))
    for (auto [Address, Context] : contextsOf(*F, Old, New, Reader))
      --Gained[Context];
  std::vector<std::vector<std::pair<uint64_t, uint64_t>>> Bodies;
  for (const Function *F : Changed)
    for (auto [Address, Context] : Bodies.emplace_back(contextsOf(*F, New, Old, Reader)))
      ++Gained[Context];

  CodeDiff Diff;
  for (auto [F, Body] : llvm::zip(Changed, Bodies)) {
    Diff.Functions.push_back(F->Address);
    std::vector<std::pair<uint32_t, bool>> Blocks;
    for (auto [Address, Context] : Body) {
      if (Code.startsBlock(Address - Code.Address))
        Blocks.emplace_back(Address - Code.Address, false);
      if (!Blocks.empty() && Gained[Context] > 0)
        Blocks.back().second = true;
    }
    // If only registers changed, as when two operands are swapped, the place is not known.
    if (!Blocks.empty() && llvm::none_of(llvm::make_second_range(Blocks), std::identity()))
      Blocks.front().second = true;
    for (auto [Offset, IsChanged] : Blocks)
      (IsChanged ? Diff.ChangedBlocks : Diff.NearbyBlocks).push_back(Offset);
  }
  if (Diff.ChangedBlocks.size() > MostWatchedBlocks)
    return TooWide();
  if (Diff.ChangedBlocks.size() + Diff.NearbyBlocks.size() > MostWatchedBlocks)
    Diff.NearbyBlocks.clear();
  return Diff;
}

} // namespace lanefuzz
