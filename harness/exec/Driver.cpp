#include "harness/exec/Driver.h"

#include "harness/arch/Architecture.h"
#include "harness/exec/Entry.h"
#include "harness/exec/Witness.h"
#include "harness/ir/Parse.h"

#include "llvm/IR/Constants.h"
#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

using namespace interp;
using llvm::formatv;

static constexpr StringRef Marker = "; ---- lanefuzz driver:";
static constexpr StringRef SettingsPrefix = "; Input set:";
static constexpr StringRef InputPrefix = "driver.input.";

// The driver's own code moves single bytes through volatile accesses and is not optimised, so that
// no fault in vector code generation can reach it.
static constexpr StringRef Helpers = R"(
; Copies %size bytes from %from to %to. With a %step of 0 it repeats one byte.
define internal void @driver.copy(ptr %to, ptr %from, i64 %step, i64 %size) noinline optnone {
entry:
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = mul i64 %i, %step
  %source = getelementptr i8, ptr %from, i64 %j
  %target = getelementptr i8, ptr %to, i64 %i
  %byte = load volatile i8, ptr %source
  store volatile i8 %byte, ptr %target
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %size
  br i1 %more, label %loop, label %done
done:
  ret void
}

; Fails the test if the bytes at %at differ from those at %want in a bit that is set at %care (in any
; bit, if that is null). Then puts %canary in their place.
define internal void @driver.check(ptr %at, ptr %want, ptr %care, i64 %step, i64 %size, i8 %canary) noinline optnone {
entry:
  %all = icmp eq ptr %care, null
  br label %loop
loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %j = mul i64 %i, %step
  %got.at = getelementptr i8, ptr %at, i64 %i
  %want.at = getelementptr i8, ptr %want, i64 %j
  %care.at = getelementptr i8, ptr %care, i64 %i
  %bits.at = select i1 %all, ptr @driver.ones, ptr %care.at
  %got = load volatile i8, ptr %got.at
  %right = load volatile i8, ptr %want.at
  %bits = load volatile i8, ptr %bits.at
  %before = load volatile i8, ptr @driver.wrong
  %differs = xor i8 %got, %right
  %wrong = and i8 %differs, %bits
  %after = or i8 %before, %wrong
  store volatile i8 %after, ptr @driver.wrong
  store volatile i8 %canary, ptr %got.at
  %next = add i64 %i, 1
  %more = icmp ult i64 %next, %size
  br i1 %more, label %loop, label %done
done:
  ret void
}
)";

namespace {

/// Bytes of one buffer that follow each other, shown as numbers of Unit bytes.
struct Span {
  int64_t Offset;
  size_t Size;
  unsigned Unit;
};

class DriverWriter {
public:
  DriverWriter(const llvm::Function &Kernel, const Target &Tgt, const Witness &Shown,
               const Run &Reference)
      : Kernel(Kernel), Tgt(Tgt), Shown(Shown), Reference(Reference) {}

  std::string write();

private:
  std::vector<Span> spans(unsigned Buffer, bool Stored) const;
  std::string constant(StringRef Kind, unsigned Buffer, const Span &Where, ArrayRef<uint8_t> Bytes);
  std::string address(unsigned Buffer, const Span &Where);
  void declare(StringRef Name, StringRef Declaration);
  void setUp(unsigned Buffer);
  void check(unsigned Buffer);
  std::string registerPresets() const;

  const llvm::Function &Kernel;
  const Target &Tgt;
  const Witness &Shown;
  const Run &Reference;
  std::string Data, Body;
  llvm::StringSet<> Named;
};

} // namespace

/// The bytes that the kernel stores to, or else those that it takes as input.
std::vector<Span> DriverWriter::spans(unsigned Buffer, bool Stored) const {
  const BufferImage &Image = Reference.Buffers[Buffer];
  std::map<int64_t, unsigned> Units; // By the offset at which an access starts.
  for (const Access &Each : Reference.Accesses)
    if (unsigned Width = laneWidth(Each.Ty); Each.Buffer == Buffer && Each.IsStore == Stored)
      Units.try_emplace(Each.Offset, Width == 16 || Width == 32 || Width == 64 ? Width / 8 : 1);

  std::vector<Span> Result;
  for (auto [I, Uses] : llvm::enumerate(Image.Uses)) {
    if (!(Uses & (Stored ? BufferImage::Stored : BufferImage::Loaded)))
      continue;
    int64_t Offset = Image.Begin + I;
    auto Starting = Units.find(Offset);
    if (Result.empty() || Result.back().Offset + int64_t(Result.back().Size) != Offset ||
        (Starting != Units.end() && Starting->second != Result.back().Unit))
      Result.push_back({Offset, 0, Starting == Units.end() ? 1 : Starting->second});
    ++Result.back().Size;
  }
  for (Span &Each : Result)
    if (Each.Size % Each.Unit)
      Each.Unit = 1;
  return Result;
}

std::string DriverWriter::constant(StringRef Kind, unsigned Buffer, const Span &Where,
                                   ArrayRef<uint8_t> Bytes) {
  Bytes = Bytes.slice(Where.Offset - Reference.Buffers[Buffer].Begin, Where.Size);
  std::vector<std::string> Numbers;
  for (; !Bytes.empty(); Bytes = Bytes.drop_front(Where.Unit)) {
    std::vector<uint8_t> HighFirst(std::reverse_iterator(Bytes.begin() + Where.Unit), Bytes.rend());
    Numbers.push_back(formatv("i{0} u0x{1}", 8 * Where.Unit, llvm::toHex(HighFirst)));
  }
  std::string Name = formatv("@{0}{1}.{2}", Kind, Buffer, Where.Offset);
  Data += formatv("{0} = internal constant [{1} x i{2}] [{3}]\n", Name, Numbers.size(),
                  8 * Where.Unit, llvm::join(Numbers, ", "));
  return Name;
}

std::string DriverWriter::address(unsigned Buffer, const Span &Where) {
  if (Where.Offset == 0)
    return formatv("%buffer{0}", Buffer);
  std::string Name = formatv("%buffer{0}.{1}", Buffer, Where.Offset);
  if (Named.insert(Name).second)
    Body +=
        formatv("  {0} = getelementptr i8, ptr %buffer{1}, i64 {2}\n", Name, Buffer, Where.Offset);
  return Name;
}

void DriverWriter::declare(StringRef Name, StringRef Declaration) {
  if (!Kernel.getParent()->getNamedValue(Name) && Named.insert(Name).second)
    Data += ("declare " + Declaration + "\n").str();
}

void DriverWriter::setUp(unsigned Buffer) {
  const BufferImage &Image = Reference.Buffers[Buffer];
  Data += formatv("@driver.canary.{0} = internal constant i8 u0x{1}\n", Buffer,
                  llvm::toHex(canaryOf(Buffer)));
  if (Shown.Needs & Witness::GuardPages) {
    declare("mmap", "ptr @mmap(ptr, i64, i32, i32, i32, i64)");
    declare("mprotect", "i32 @mprotect(ptr, i64, i32)");
    Body +=
        formatv("  ; Only the middle third of these pages may be touched.\n"
                "  %pages{0} = call ptr @mmap(ptr null, i64 {1}, i32 0, i32 34, i32 -1, i64 0)\n"
                "  %memory{0} = getelementptr i8, ptr %pages{0}, i64 {2}\n"
                "  %opened{0} = call i32 @mprotect(ptr %memory{0}, i64 {2}, i32 3)\n",
                Buffer, 3 * KernelBufferSize, KernelBufferSize);
  } else {
    Body += formatv("  %memory{0} = alloca [{1} x i8], align 64\n", Buffer, KernelBufferSize);
  }
  Body +=
      formatv("  call void @driver.copy(ptr %memory{0}, ptr @driver.canary.{0}, i64 0, i64 {1})\n"
              "  %buffer{0} = getelementptr i8, ptr %memory{0}, i64 {2}\n",
              Buffer, KernelBufferSize, originInSlot(Image, Shown.Input.Style));
  for (const Span &Each : spans(Buffer, false)) {
    std::string To = address(Buffer, Each);
    Body += formatv("  call void @driver.copy(ptr {0}, ptr {1}, i64 1, i64 {2})\n", To,
                    constant(InputPrefix, Buffer, Each, Image.Initial), Each.Size);
  }
}

/// Each span becomes canaries once it is checked, so in the end the whole buffer must be.
void DriverWriter::check(unsigned Buffer) {
  const BufferImage &Image = Reference.Buffers[Buffer];
  auto Call = [&](StringRef At, StringRef Want, StringRef Care, unsigned Step, size_t Size) {
    Body += formatv("  call void @driver.check(ptr {0}, ptr {1}, ptr {2}, i64 {3}, i64 {4}, i8 "
                    "u0x{5})\n",
                    At, Want, Care, Step, Size, llvm::toHex(canaryOf(Buffer)));
  };
  auto Part = [&](ArrayRef<uint8_t> Bytes, const Span &Where) {
    return Bytes.slice(Where.Offset - Image.Begin, Where.Size);
  };
  for (const Span &Each : spans(Buffer, true)) {
    std::string Want = constant("driver.expected.", Buffer, Each, Image.Final);
    bool Whole = llvm::count(Part(Image.Specified, Each), 0xff) == int64_t(Each.Size);
    std::string Care =
        Whole ? "null" : constant("driver.specified.", Buffer, Each, Image.Specified);
    Call(address(Buffer, Each), Want, Care, 1, Each.Size);
  }
  for (const Span &Each : spans(Buffer, false)) {
    std::vector<uint8_t> Kept(Image.Uses.size());
    llvm::transform(Image.Uses, Kept.begin(),
                    [](uint8_t Uses) { return Uses & BufferImage::Stored ? 0 : 0xff; });
    size_t Count = llvm::count(Part(Kept, Each), 0xff);
    if (Count == 0)
      continue;
    std::string Care = Count == Each.Size ? "null" : constant("driver.kept.", Buffer, Each, Kept);
    Call(address(Buffer, Each), formatv("@{0}{1}.{2}", InputPrefix, Buffer, Each.Offset).str(),
         Care, 1, Each.Size);
  }
  Call(formatv("%memory{0}", Buffer).str(), formatv("@driver.canary.{0}", Buffer).str(), "null", 0,
       KernelBufferSize);
}

/// In assembly, since a compiler may put anything between an inline asm and a call.
std::string DriverWriter::registerPresets() const {
  RegisterPreset Preset{"driver.enter", KernelName, unsigned(Kernel.arg_size()),
                        registerPattern(Shown.Input.Style)};
  std::string Text = "\n; Calls the kernel with known contents in the registers and the stack.\n";
  llvm::raw_string_ostream OS(Text);
  for (const std::string &Line : architectureOf(Tgt, Kernel.getParent())
                                     .presetAssembly(Preset, enabledFeatures(Tgt, 22, &Kernel))) {
    llvm::printEscapedString(Line, OS << "module asm \"");
    OS << "\"\n";
  }
  return Text + "declare void @driver.enter(...)\n";
}

std::string DriverWriter::write() {
  if (Shown.Needs & Witness::TimeLimit) {
    declare("alarm", "i32 @alarm(i32)");
    Body += "  %pending = call i32 @alarm(i32 5)\n";
  }
  std::vector<std::string> Pointers;
  for (unsigned Buffer = 0; Buffer < Kernel.arg_size(); ++Buffer) {
    setUp(Buffer);
    Pointers.push_back(formatv("ptr %buffer{0}", Buffer));
  }
  bool Presets = Shown.Needs & Witness::Registers;
  Body += formatv("  call void {0}({1})\n",
                  Presets ? "(...) @driver.enter" : "@" + std::string(KernelName),
                  llvm::join(Pointers, ", "));
  for (unsigned Buffer = 0; Buffer < Kernel.arg_size(); ++Buffer)
    check(Buffer);

  std::string Text =
      formatv("\n{0} main returns 0 exactly when the code above is compiled right ----\n"
              "{1} seed={2} style={3} tolerated={4} needs={5}\n"
              "; The numbers in a name are a buffer and an offset from its pointer.\n",
              Marker, SettingsPrefix, Shown.Input.Seed, unsigned(Shown.Input.Style),
              Shown.Tolerated, Shown.Needs);
  return Text + Data +
         "@driver.ones = internal constant i8 -1\n"
         "@driver.wrong = internal global i8 0\n\n"
         "define i32 @main() noinline optnone {\n" +
         Body +
         "  %wrong = load volatile i8, ptr @driver.wrong\n"
         "  %failed = icmp ne i8 %wrong, 0\n"
         "  %status = zext i1 %failed to i32\n"
         "  ret i32 %status\n}\n" +
         (Presets ? registerPresets() : "") + Helpers.str();
}

Expected<std::string> driverFor(const llvm::Module &M, const Target &Tgt, const Witness &Input) {
  const llvm::Function *Kernel = findKernel(M);
  if (!Kernel || M.getNamedValue("main"))
    return makeError("a driver needs a kernel, and no main");
  Run Reference = runKernel(*Kernel, Input.Input, {Input.Tolerated, /*RecordAccesses=*/true});
  if (Reference.How != Status::Finished)
    return makeError("cannot write a driver: " + Reference.Why);
  return DriverWriter(*Kernel, Tgt, Input, Reference).write();
}

static void readSettings(StringRef Line, Witness &Into) {
  std::map<StringRef, uint64_t> Settings;
  for (StringRef Word : llvm::split(Line, ' '))
    Word.split('=').second.getAsInteger(10, Settings[Word.split('=').first]);
  Into.Input.Seed = Settings["seed"];
  Into.Input.Style = InputStyles[Settings["style"] % std::size(InputStyles)];
  Into.Tolerated = Settings["tolerated"];
  Into.Needs = Settings["needs"];
}

/// Line defines one of the driver's inputs.
static void readInput(StringRef Line, InputSet &Into) {
  llvm::LLVMContext Context;
  std::optional<std::unique_ptr<llvm::Module>> M = llvm::expectedToOptional(parseIR(Line, Context));
  if (!M || (*M)->global_empty() || !(*M)->global_begin()->hasInitializer())
    return;
  const llvm::GlobalVariable &Global = *(*M)->global_begin();
  auto [BufferText, OffsetText] = Global.getName().substr(InputPrefix.size()).split('.');
  unsigned Buffer = 0;
  int32_t First = 0;
  if (BufferText.getAsInteger(10, Buffer) || OffsetText.getAsInteger(10, First))
    return;
  uint64_t Size = (*M)->getDataLayout().getTypeStoreSize(Global.getValueType());
  const auto *Numbers = llvm::dyn_cast<llvm::ConstantDataArray>(Global.getInitializer());
  for (int64_t I = 0; I < std::min<int64_t>(Size, KernelBufferSize); ++I)
    Into.Given[{Buffer, First + I}] = Numbers ? Numbers->getRawDataValues()[I] : 0;
}

Case withoutDriver(Case C) {
  size_t Start = isBitcode(C.IR) ? StringRef::npos : C.IR.find(("\n" + Marker).str());
  if (Start == StringRef::npos)
    return C;
  auto Shown = std::make_shared<Witness>();
  for (StringRef Line : llvm::split(StringRef(C.IR).substr(Start), '\n')) {
    Line = Line.trim();
    if (Line.consume_front(SettingsPrefix))
      readSettings(Line, *Shown);
    else if (Line.starts_with(("@" + InputPrefix).str()))
      readInput(Line, Shown->Input);
  }
  C.IR.resize(Start);
  if (!C.IR.ends_with('\n'))
    C.IR += '\n';
  C.Input = std::move(Shown);
  return C;
}

} // namespace lanefuzz
