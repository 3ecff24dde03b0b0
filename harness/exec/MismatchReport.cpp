// The title and the table of lanes that describe a kernel's wrong result.
#include "harness/exec/Observation.h"
#include "harness/interp/Float.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

namespace lanefuzz {

using namespace interp;
using llvm::formatv;

static constexpr size_t LineWidth = 100;
static constexpr size_t MaxInputsShown = 16;
static constexpr size_t MaxLanesShown = 256;

namespace {

/// Where one lane lies in a buffer.
struct Column {
  uint64_t Number;
  int64_t FirstBit;
  unsigned Width;
};

/// The accesses of one execution of one instruction.
struct Group {
  ArrayRef<Access> Parts;

  const Access &first() const { return Parts.front(); }
  std::vector<Column> columns() const;
  /// In bytes. Zero if it covers Offset.
  int64_t distanceTo(int64_t Offset) const;
  /// "<8 x i16>": the type of the whole value that is loaded or stored.
  std::string type() const;
  std::string heading() const;
};

/// Bytes by their offset from a buffer's pointer. Any that lie outside are Otherwise.
struct Bytes {
  ArrayRef<uint8_t> Data;
  int64_t Begin;
  uint8_t Otherwise;

  uint8_t operator[](int64_t Offset) const {
    return static_cast<uint64_t>(Offset - Begin) < Data.size() ? Data[Offset - Begin] : Otherwise;
  }
  APInt bits(const Column &Where) const {
    APInt Value(Where.Width, 0);
    for (unsigned I = 0; I < Where.Width; ++I)
      Value.setBitVal(I, (*this)[(Where.FirstBit + I) >> 3] >> ((Where.FirstBit + I) & 7) & 1);
    return Value;
  }
};

struct Row {
  StringRef Label;
  std::vector<std::string> Cells;
};

} // namespace

std::vector<Column> Group::columns() const {
  std::vector<Column> Result;
  for (const Access &Part : Parts) {
    const auto *Vector = llvm::dyn_cast<llvm::FixedVectorType>(Part.Ty);
    unsigned Width = laneWidth(Part.Ty);
    for (int64_t I = 0; I < (Vector ? Vector->getNumElements() : 1); ++I)
      Result.push_back({Part.FirstLane + uint64_t(I), 8 * Part.Offset + I * Width, Width});
  }
  return Result;
}

int64_t Group::distanceTo(int64_t Offset) const {
  int64_t Least = INT64_MAX;
  for (const Column &Each : columns()) {
    int64_t First = Each.FirstBit >> 3, Last = (Each.FirstBit + Each.Width - 1) >> 3;
    Least = std::min(Least, std::abs(std::clamp(Offset, First, Last) - Offset));
  }
  return Least;
}

/// The value that I stores, if it is a store of any kind.
static const llvm::Value *storedValue(const llvm::Instruction &I) {
  if (llvm::isa<llvm::StoreInst>(I) || I.getOperand(0)->getType()->isVectorTy())
    return I.getOperand(0);
  for (const llvm::Value *Operand : llvm::reverse(I.operand_values())) // An X86 intrinsic.
    if (Operand->getType()->isVectorTy() && !Operand->getType()->isIntOrIntVectorTy(1))
      return Operand;
  return nullptr;
}

std::string Group::type() const {
  const llvm::Value *Whole = first().IsStore ? storedValue(*first().By) : first().By;
  return typeName(Whole && !Whole->getType()->isVoidTy() ? Whole->getType() : first().Ty);
}

static std::string placeName(unsigned Buffer, int64_t Offset) {
  return formatv("offset {0} of buffer {1}", Offset, Buffer);
}

std::string Group::heading() const {
  const llvm::Instruction &I = *first().By;
  return formatv("{0}{1} of {2} at {3}", I.hasName() ? "%" + I.getName().str() + " = " : "",
                 operationName(I), type(), placeName(first().Buffer, first().Offset));
}

static std::vector<Group> groupsOf(ArrayRef<Access> Accesses) {
  std::vector<Group> Groups;
  while (!Accesses.empty()) {
    size_t Count = 1;
    for (; Count < Accesses.size(); ++Count) {
      const Access &Last = Accesses[Count - 1], &Next = Accesses[Count];
      if (Next.By != Last.By || Next.Buffer != Last.Buffer || Next.IsStore != Last.IsStore ||
          Next.FirstLane <= Last.FirstLane)
        break;
    }
    Groups.push_back({Accesses.take_front(Count)});
    Accesses = Accesses.drop_front(Count);
  }
  return Groups;
}

/// A digit with an unspecified bit is '?'.
static std::string hex(const APInt &Bits, const APInt &Specified) {
  std::string Digits;
  for (unsigned Low = 0; Low < Bits.getBitWidth(); Low += 4) {
    unsigned Count = std::min(4U, Bits.getBitWidth() - Low);
    Digits += Specified.extractBits(Count, Low).isAllOnes()
                  ? llvm::hexdigit(Bits.extractBitsAsZExtValue(Count, Low), true)
                  : '?';
  }
  return {Digits.rbegin(), Digits.rend()};
}

static std::string hex(const APInt &Bits) { return hex(Bits, ~APInt(Bits.getBitWidth(), 0)); }

static std::string number(const APInt &Bits, const APInt &Specified, const llvm::Type *Scalar) {
  llvm::SmallString<32> Text;
  if (Scalar->isFloatingPointTy()) {
    if (std::optional<APFloat> Value = decodeFloat({Bits, ~Specified}, Scalar->getFltSemantics()))
      Value->toString(Text);
  } else if (Specified.isAllOnes()) {
    Bits.toString(Text, 10, /*Signed=*/Bits.getBitWidth() > 1);
  }
  return "0x" + hex(Bits, Specified) + (Text.empty() ? "" : " (" + Text.str().str() + ")");
}

static std::string table(ArrayRef<Column> Columns, StringRef Unit, std::vector<Row> Rows) {
  Columns = Columns.take_front(MaxLanesShown);
  Rows.insert(Rows.begin(), {Unit});
  for (const Column &Each : Columns)
    Rows[0].Cells.push_back(std::to_string(static_cast<int64_t>(Each.Number)));
  size_t Width = 1;
  for (const Row &Each : Rows)
    for (const std::string &Cell : Each.Cells)
      Width = std::max(Width, Cell.size() + 1);
  constexpr size_t LabelWidth = 10;
  size_t PerLine = llvm::bit_floor(std::max<size_t>((LineWidth - LabelWidth) / Width, 1));

  std::string Text;
  for (size_t First = 0; First < Columns.size(); First += PerLine) {
    for (const Row &Each : Rows) {
      std::string Line = formatv("  {0,-8}", Each.Label);
      for (size_t I = First; I < std::min(First + PerLine, Columns.size()); ++I)
        Line += std::string(Width - Each.Cells[I].size(), ' ') + Each.Cells[I];
      if (StringRef Trimmed = StringRef(Line).rtrim(); !Trimmed.empty())
        Text += Trimmed.str() + "\n";
    }
  }
  return Text;
}

static std::string describeInputs(ArrayRef<Group> Groups, const Run &Reference) {
  std::string Text;
  std::set<std::tuple<unsigned, int64_t, const llvm::Type *, size_t>> Shown;
  for (const Group &Each : Groups) {
    const Access &First = Each.first();
    const BufferImage &Image = Reference.Buffers[First.Buffer];
    if (First.IsStore || !(Image.Uses[First.Offset - Image.Begin] & BufferImage::Loaded) ||
        !Shown.emplace(First.Buffer, First.Offset, First.Ty, Each.Parts.size()).second)
      continue;
    if (Shown.size() > MaxInputsShown)
      return Text + "The other inputs are in the test's driver.\n";
    std::vector<Column> Columns = Each.columns();
    Row Values{"input"};
    for (const Column &Where : Columns)
      Values.Cells.push_back(hex(Bytes{Image.Initial, Image.Begin, 0}.bits(Where)));
    Text += Each.heading() + "\n" + table(Columns, "lane", {Values});
  }
  return Text;
}

static std::string describeResult(ArrayRef<Column> Columns, StringRef Unit,
                                  const llvm::Type *Scalar, unsigned Buffer, const Run &Reference,
                                  const Observation &Seen) {
  const BufferImage &Image = Reference.Buffers[Buffer];
  Bytes Right{Image.Final, Image.Begin, canaryOf(Buffer)};
  Bytes Specified{Image.Specified, Image.Begin, 0xff};
  Bytes Got{Seen.Slots[Buffer], -originInSlot(Image, Seen.Style), canaryOf(Buffer)};
  Row Expected{"expected"}, Actual{"actual"}, Marks;
  std::string FirstWrong;
  for (const Column &Where : Columns) {
    APInt Want = Right.bits(Where), Mask = Specified.bits(Where), Have = Got.bits(Where);
    bool Wrong = (Want ^ Have).intersects(Mask);
    Expected.Cells.push_back(hex(Want, Mask));
    Actual.Cells.push_back(hex(Have));
    Marks.Cells.emplace_back(Wrong ? Actual.Cells.back().size() : 0, '^');
    if (Wrong && Scalar && FirstWrong.empty())
      FirstWrong =
          formatv("Lane {0} is {1} and should be {2}.\n", Where.Number,
                  number(Have, ~APInt(Where.Width, 0), Scalar), number(Want, Mask, Scalar));
  }
  return table(Columns, Unit, {Expected, Actual, Marks}) + FirstWrong;
}

/// The operation that made a stored value, past those that only relabel it.
static std::string producerOf(const Group &Store) {
  const llvm::Value *Value = storedValue(*Store.first().By);
  while (llvm::isa_and_present<llvm::BitCastInst, llvm::FreezeInst>(Value) &&
         llvm::isa<llvm::Instruction>(llvm::cast<llvm::Instruction>(Value)->getOperand(0)))
    Value = llvm::cast<llvm::Instruction>(Value)->getOperand(0);
  const auto *Maker = llvm::dyn_cast_if_present<llvm::Instruction>(Value);
  if (!Maker)
    return Store.type() + " from " + operationName(*Store.first().By);
  std::string Text = typeName(Maker->getType()) + " from " + operationName(*Maker);
  if (llvm::isa<llvm::CastInst, llvm::CmpInst>(Maker))
    Text += " of " + typeName(Maker->getOperand(0)->getType());
  if (!llvm::isa<llvm::StoreInst>(Store.first().By))
    Text += " in " + operationName(*Store.first().By);
  return Text;
}

/// The last of the accesses that come nearest to the wrong place.
static const Group *nearestAccess(ArrayRef<Group> Groups, const Mismatch &Wrong) {
  const Group *Nearest = nullptr;
  int64_t Least = INT64_MAX;
  for (const Group &Each : Groups) {
    if (Each.first().Buffer != Wrong.Buffer ||
        Each.first().IsStore == (Wrong.What == Symptom::Fault))
      continue;
    if (int64_t Distance = Each.distanceTo(Wrong.Offset); Distance <= Least) {
      Least = Distance;
      Nearest = &Each;
    }
  }
  return Nearest;
}

MismatchReport describeMismatch(const Mismatch &Wrong, const Run &Reference,
                                const Observation &Seen, const LinkedImage &Image) {
  std::vector<Group> Groups = groupsOf(Reference.Accesses);
  const Group *Near = nearestAccess(Groups, Wrong);
  bool AtStore = Near && Wrong.What == Symptom::WrongValue;
  MismatchReport Report{symptomName(Wrong.What).str()};
  if (Near)
    Report.Title += AtStore ? ": " + producerOf(*Near)
                            : " beside " + operationName(*Near->first().By) + " of " + Near->type();
  else if (Seen.End.How == protocol::RunEnd::OtherFault)
    Report.Title += ": a misaligned operand or a wild address";
  else if (Seen.End.How == protocol::RunEnd::DivisionError)
    Report.Title += ": a division error";

  std::string &Log = Report.Log = describeInputs(Groups, Reference);
  if (Seen.End.How != protocol::RunEnd::Returned) {
    Log += "The kernel " + describeEnding(Seen.End, Image) + ".\n";
    if (Wrong.Buffer)
      Log += "That was at " + placeName(*Wrong.Buffer, Wrong.Offset) +
             ", which the IR does not touch.\n";
  } else if (AtStore) {
    Log += Near->heading() + "\n" +
           describeResult(Near->columns(), "lane", Near->first().Ty->getScalarType(), *Wrong.Buffer,
                          Reference, Seen);
  } else {
    std::vector<Column> Columns;
    for (int64_t Offset = Wrong.Offset - 4; Offset < Wrong.Offset + 12; ++Offset)
      Columns.push_back({static_cast<uint64_t>(Offset), 8 * Offset, 8});
    Log += "The kernel changed " + placeName(*Wrong.Buffer, Wrong.Offset) +
           (Wrong.What == Symptom::StrayWrite ? ", which the IR does not store to.\n" : ".\n") +
           describeResult(Columns, "offset", nullptr, *Wrong.Buffer, Reference, Seen);
  }
  return Report;
}

} // namespace lanefuzz
