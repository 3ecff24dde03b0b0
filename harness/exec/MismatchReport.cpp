// The title and the table of lanes that describe a wrong result.
#include "harness/exec/Caller.h"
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
  std::string heading(const Run &Reference) const;
};

struct Row {
  StringRef Label;
  std::vector<std::string> Cells;
};

} // namespace

/// ByteAt gives a byte by its offset from the object's pointer.
static APInt bitsAt(const Column &Where, llvm::function_ref<uint8_t(int64_t)> ByteAt) {
  APInt Value(Where.Width, 0);
  for (unsigned I = 0; I < Where.Width; ++I)
    Value.setBitVal(I, ByteAt((Where.FirstBit + I) >> 3) >> ((Where.FirstBit + I) & 7) & 1);
  return Value;
}

/// Bytes is one of Image's arrays. Any byte that lies outside it is Otherwise.
static APInt bitsAt(const Column &Where, const ObjectImage &Image, ArrayRef<uint8_t> Bytes,
                    uint8_t Otherwise) {
  return bitsAt(Where, [&](int64_t Offset) {
    auto At = static_cast<uint64_t>(Offset - Image.Begin);
    return At < Bytes.size() ? Bytes[At] : Otherwise;
  });
}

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
  for (const Access &Part : Parts) {
    int64_t Bits = Part.Ty->isPtrOrPtrVectorTy()
                       ? 64 * laneCount(Part.Ty)
                       : Part.Ty->getPrimitiveSizeInBits().getFixedValue();
    int64_t Last = Part.Offset + (Bits - 1) / 8;
    Least = std::min(Least, std::abs(std::clamp(Offset, Part.Offset, Last) - Offset));
  }
  return Least;
}

/// The value that is stored or returned, if there is one.
static const llvm::Value *storedValue(const llvm::Value &By) {
  const auto &I = llvm::cast<llvm::Instruction>(By);
  if (llvm::isa<llvm::StoreInst, llvm::ReturnInst>(I) || I.getOperand(0)->getType()->isVectorTy())
    return I.getOperand(0);
  for (const llvm::Value *Operand : llvm::reverse(I.operand_values())) // A target's intrinsic.
    if (Operand->getType()->isVectorTy() && !Operand->getType()->isIntOrIntVectorTy(1))
      return Operand;
  return nullptr;
}

static std::string accessName(const llvm::Value &By) {
  const auto *I = llvm::dyn_cast<llvm::Instruction>(&By);
  return I ? operationName(*I) : "argument";
}

std::string Group::type() const {
  const llvm::Value *Whole = first().IsStore ? storedValue(*first().By) : first().By;
  bool Fits = Whole && !Whole->getType()->isVoidTy() && !Whole->getType()->isAggregateType();
  return typeName(Fits ? Whole->getType() : first().Ty);
}

std::string objectName(const Run &Reference, unsigned Object) {
  const ObjectImage &Image = Reference.Objects[Object];
  if (Image.What == ObjectImage::Global)
    return operandName(*Image.Named);
  if (Image.What == ObjectImage::Frame)
    return "the arguments and the result";
  // The buffers of pointers that were loaded come after those of the arguments.
  return Image.Number < MaxArguments ? formatv("buffer {0}", Image.Number).str()
                                     : formatv("loaded buffer {0}", Object).str();
}

static std::string placeName(const Run &Reference, unsigned Object, int64_t Offset) {
  return formatv("offset {0} of {1}", Offset, objectName(Reference, Object));
}

static std::string argumentName(const llvm::Argument &Argument) {
  return Argument.hasName() ? "argument " + operandName(Argument)
                            : formatv("argument {0}", Argument.getArgNo()).str();
}

std::string Group::heading(const Run &Reference) const {
  const llvm::Value &By = *first().By;
  if (Reference.Objects[first().Object].What == ObjectImage::Frame) {
    const auto *Argument = llvm::dyn_cast<llvm::Argument>(&By);
    bool IsMember = (Argument ? &By : storedValue(By))->getType()->isAggregateType();
    return (IsMember ? "a member of " : "") + (Argument ? argumentName(*Argument) : "the result") +
           ", of type " + type();
  }
  return formatv("{0}{1} of {2} at {3}",
                 By.hasName() && llvm::isa<llvm::Instruction>(By) ? operandName(By) + " = " : "",
                 accessName(By), type(), placeName(Reference, first().Object, first().Offset));
}

static std::vector<Group> groupsOf(ArrayRef<Access> Accesses) {
  std::vector<Group> Groups;
  while (!Accesses.empty()) {
    size_t Count = 1;
    for (; Count < Accesses.size(); ++Count) {
      const Access &Last = Accesses[Count - 1], &Next = Accesses[Count];
      if (Next.By != Last.By || Next.Object != Last.Object || Next.IsStore != Last.IsStore ||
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

static std::string number(const APInt &Bits, const APInt &Specified, const llvm::Type *Scalar,
                          bool IsNaN = false) {
  llvm::SmallString<32> Text;
  if (IsNaN) {
    Text = "NaN";
  } else if (Scalar->isFloatingPointTy()) {
    if (std::optional<APFloat> Value = decodeFloat({Bits, ~Specified}, Scalar->getFltSemantics()))
      Value->toString(Text);
  } else if (Specified.isAllOnes()) {
    Bits.toString(Text, 10, /*Signed=*/Bits.getBitWidth() > 1);
  }
  return "0x" + hex(Bits, Specified) + (Text.empty() ? "" : " (" + Text.str().str() + ")");
}

static std::string table(ArrayRef<Column> Columns, StringRef Unit, std::vector<Row> Rows) {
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

/// The pointer arguments that are null or share a buffer.
static std::string describePointers(const llvm::Function &F, const Run &Reference) {
  std::string Text;
  for (const InputScalar &Each : Reference.Inputs) {
    unsigned Number = Each.Place.first - valueOfArgument(0);
    if (Number >= F.arg_size() || !F.getArg(Number)->getType()->isPointerTy() ||
        Each.Target == InputPlace(bufferOfArgument(Number), 0))
      continue;
    Text += argumentName(*F.getArg(Number)) +
            (Each.Target ? formatv(" points at offset {0} of buffer {1}\n", Each.Target->second,
                                   Each.Target->first)
                               .str()
                         : " is null\n");
  }
  return Text;
}

static std::string describeInputs(ArrayRef<Group> Groups, const Run &Reference) {
  std::string Text;
  std::set<std::tuple<unsigned, int64_t, const llvm::Type *, size_t>> Shown;
  for (const Group &Each : Groups) {
    const Access &First = Each.first();
    const ObjectImage &Image = Reference.Objects[First.Object];
    if (First.IsStore || First.Ty->isPointerTy() ||
        !(Image.Uses[First.Offset - Image.Begin] & ObjectImage::Loaded) ||
        !Shown.emplace(First.Object, First.Offset, First.Ty, Each.Parts.size()).second)
      continue;
    if (Shown.size() > MaxInputsShown)
      return Text + "The other inputs are in the test's driver.\n";
    std::vector<Column> Columns = Each.columns();
    Columns.resize(std::min(Columns.size(), MaxLanesShown));
    Row Values{"input"};
    for (const Column &Where : Columns)
      Values.Cells.push_back(hex(bitsAt(Where, Image, Image.Initial, 0)));
    Text += Each.heading(Reference) + "\n" + table(Columns, "lane", {Values});
  }
  return Text;
}

static std::string describeResult(ArrayRef<Column> Columns, StringRef Unit,
                                  const llvm::Type *Scalar, const Mismatch &Wrong,
                                  const Run &Reference, const Observation &Seen) {
  const ObjectImage &Image = Reference.Objects[*Wrong.Object];
  const Observation::Memory &Got = *Seen.Objects[*Wrong.Object];
  // Of a very long value, show the part that has the wrong lane.
  while (Columns.size() > MaxLanesShown && Columns[MaxLanesShown].FirstBit <= 8 * Wrong.Offset)
    Columns = Columns.drop_front(MaxLanesShown);
  Columns = Columns.take_front(MaxLanesShown);

  Row Expected{"expected"}, Actual{"actual"}, Marks;
  std::string FirstWrong;
  for (const Column &Where : Columns) {
    APInt Want = bitsAt(Where, Image, Image.Final, Got.Bytes.Fill);
    APInt Mask = bitsAt(Where, Image, Image.Specified, 0xff);
    APInt Have = bitsAt(Where, [&](int64_t Offset) { return Got[Offset]; });
    const auto *NaN = llvm::find_if(ArrayRef(Image.NaNs), [&](ObjectImage::NaN Each) {
      return uint64_t(8 * Each.Offset - Where.FirstBit) < Where.Width &&
             isInfinity(Image, Each, Got);
    });
    bool LacksNaN = NaN != ArrayRef(Image.NaNs).end();
    bool Differs = LacksNaN || (Want ^ Have).intersects(Mask);
    Expected.Cells.push_back(hex(Want, Mask));
    Actual.Cells.push_back(hex(Have));
    Marks.Cells.emplace_back(Differs ? Actual.Cells.back().size() : 0, '^');
    if (Differs && Scalar && FirstWrong.empty())
      FirstWrong = formatv("Lane {0} is {1} and should be {2}.\n", Where.Number,
                           number(Have, ~APInt(Where.Width, 0), Scalar),
                           number(Want, Mask, Scalar, LacksNaN));
  }
  return table(Columns, Unit, {Expected, Actual, Marks}) + FirstWrong;
}

/// The operation that made a stored value, past those that only relabel it.
static std::string producerOf(const Group &Store) {
  const llvm::Value &By = *Store.first().By, *Value = storedValue(By);
  while (llvm::isa_and_present<llvm::BitCastInst, llvm::FreezeInst>(Value) &&
         llvm::isa<llvm::Instruction>(llvm::cast<llvm::Instruction>(Value)->getOperand(0)))
    Value = llvm::cast<llvm::Instruction>(Value)->getOperand(0);
  const auto *Maker = llvm::dyn_cast_if_present<llvm::Instruction>(Value);
  if (!Maker)
    return Store.type() + " from " + accessName(By);
  std::string Text = typeName(Maker->getType()) + " from " + operationName(*Maker);
  if (llvm::isa<llvm::CastInst, llvm::CmpInst>(Maker))
    Text += " of " + typeName(Maker->getOperand(0)->getType());
  if (!llvm::isa<llvm::StoreInst, llvm::ReturnInst>(By))
    Text += " in " + accessName(By);
  return Text;
}

/// The last of the accesses that come nearest to the wrong place.
static const Group *nearestAccess(ArrayRef<Group> Groups, const Mismatch &Wrong) {
  const Group *Nearest = nullptr;
  int64_t Least = INT64_MAX;
  for (const Group &Each : Groups) {
    if (Each.first().Object != Wrong.Object ||
        Each.first().IsStore == (Wrong.What == Symptom::Fault))
      continue;
    if (int64_t Distance = Each.distanceTo(Wrong.Offset); Distance <= Least) {
      Least = Distance;
      Nearest = &Each;
    }
  }
  return Nearest;
}

/// The first line in which the two outputs differ.
static std::string describeOutput(StringRef Right, StringRef Actual) {
  size_t Same = llvm::mismatch(Right, Actual).first - Right.begin();
  size_t Start = Right.take_front(Same).rfind('\n') + 1;
  Start = std::max(Start, Same - std::min(Same, LineWidth / 2));
  auto Line = [&](StringRef Text) {
    Text = Text.substr(Start, LineWidth);
    std::string Quoted = "\"";
    llvm::raw_string_ostream(Quoted).write_escaped(Text.substr(0, Text.find('\n')));
    return Text.empty() ? "nothing" : Quoted + '"';
  };
  return formatv("line {0} of the output\n  expected {1}\n  actual   {2}\n",
                 Right.take_front(Same).count('\n') + 1, Line(Right), Line(Actual));
}

MismatchReport describeMismatch(const Mismatch &Wrong, const llvm::Function &F, const Trial &On,
                                const Observation &Seen, const LinkedImage &Image) {
  const Run &Reference = On.Reference;
  EntryKind Kind = entryKindOf(F);
  if (Kind == EntryKind::Main && Wrong.Where <= Mismatch::InExitStatus)
    return describeExit(Seen.End, Reference.Exit, Image);

  std::vector<Group> Groups = groupsOf(Reference.Accesses);
  const Group *Near = nearestAccess(Groups, Wrong);
  bool AtStore = Near && Wrong.What == Symptom::WrongValue && Near->distanceTo(Wrong.Offset) == 0;
  MismatchReport Report{symptomName(Wrong.What).str()};
  if (Wrong.Where == Mismatch::InOutput)
    Report.Title += ": what " + operandName(F).substr(1) + " prints";
  else if (Near)
    Report.Title += AtStore ? ": " + producerOf(*Near)
                            : " beside " + accessName(*Near->first().By) + " of " + Near->type();
  else if (Seen.End.How == protocol::RunEnd::OtherFault)
    Report.Title += ": a misaligned operand or a wild address";
  else if (Seen.End.How == protocol::RunEnd::DivisionError)
    Report.Title += ": a division error";

  std::string &Log = Report.Log =
      describePointers(F, Reference) + describeInputs(Groups, Reference);
  std::string Subject = Kind == EntryKind::Kernel ? "The kernel " : "The function ";
  if (Wrong.Where == Mismatch::InOutput) {
    Log += describeOutput(Reference.Printed, Seen.Printed);
  } else if (Wrong.Where == Mismatch::InEnding) {
    Log += Subject + describeEnding(Seen.End, Image) + ".\n";
    if (Wrong.Object)
      Log += "That was at " + placeName(Reference, *Wrong.Object, Wrong.Offset) +
             ", which the IR does not touch.\n";
  } else if (AtStore) {
    Log += Near->heading(Reference) + "\n" +
           describeResult(Near->columns(), "lane", Near->first().Ty->getScalarType(), Wrong,
                          Reference, Seen);
  } else {
    std::vector<Column> Columns;
    for (int64_t Offset = Wrong.Offset - 4; Offset < Wrong.Offset + 12; ++Offset)
      Columns.push_back({static_cast<uint64_t>(Offset), 8 * Offset, 8});
    Log += Subject + "changed " + placeName(Reference, *Wrong.Object, Wrong.Offset) +
           (Wrong.What == Symptom::StrayWrite ? ", which the IR does not store to.\n" : ".\n") +
           describeResult(Columns, "offset", nullptr, Wrong, Reference, Seen);
  }
  return Report;
}

} // namespace lanefuzz
