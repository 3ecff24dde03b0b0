#include "harness/exec/Driver.h"

#include "harness/arch/Architecture.h"
#include "harness/exec/Caller.h"
#include "harness/exec/Entry.h"
#include "harness/exec/Observation.h"
#include "harness/exec/VectorLength.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

using namespace interp;
using llvm::formatv;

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

static constexpr StringRef RequireHelper = R"(
; Fails the test unless %holds.
define internal void @driver.require(i1 %holds) noinline optnone {
entry:
  br i1 %holds, label %done, label %fail
fail:
  store volatile i8 1, ptr @driver.wrong
  br label %done
done:
  ret void
}
)";

namespace {

/// Bytes of one object that follow each other, shown as numbers of Unit bytes.
struct Span {
  int64_t Offset;
  size_t Size;
  unsigned Unit;
};

class DriverWriter {
public:
  DriverWriter(const Interpreter &Function, const Target &Tgt, const Witness &Shown,
               const Trial &On)
      : Function(Function), M(*Function.entry().getParent()), Tgt(Tgt), Shown(Shown), On(On) {}

  std::string write();

private:
  std::vector<Span> spans(unsigned Object, bool Stored) const;
  std::string label(unsigned Object, int64_t Offset) const;
  std::string constant(const Twine &Kind, unsigned Object, const Span &Where,
                       ArrayRef<uint8_t> Bytes);
  std::string address(unsigned Object, int64_t Offset) const;
  std::string whole(unsigned Object) const;
  void declare(StringRef Name, StringRef Declaration);
  void map(uint64_t Address, uint64_t Size);
  void require(const Twine &Comparison);
  void setUp(unsigned Object);
  void check(unsigned Object);
  void captureOutput();
  void checkOutput();
  std::string header() const;
  std::string assembly() const;
  std::string entryFunctions();

  const Interpreter &Function;
  const llvm::Module &M;
  const Target &Tgt;
  const Witness &Shown;
  const Trial &On;
  /// Globals and declarations, and the instructions before and after the call.
  std::string Data, Before, After;
  llvm::StringSet<> Declared;
  unsigned Conditions = 0;
};

} // namespace

/// The bytes that the function stores to, or else those that it takes as input. Of a global that
/// starts with its initializer, every byte counts as stored.
std::vector<Span> DriverWriter::spans(unsigned Object, bool Stored) const {
  const ObjectImage &Image = On.Reference.Objects[Object];
  std::map<int64_t, unsigned> Units; // By the offset at which an access starts.
  for (const Access &Each : On.Reference.Accesses)
    if (unsigned Width = laneWidth(Each.Ty); Each.Object == Object && Each.IsStore == Stored)
      Units.try_emplace(Each.Offset, Width == 16 || Width == 32 || Width == 64 ? Width / 8 : 1);

  std::vector<Span> Result;
  for (auto [I, Uses] : llvm::enumerate(Image.Uses)) {
    if (Image.Initial.empty() ? !Stored
                              : !(Uses & (Stored ? ObjectImage::Stored : ObjectImage::Loaded)))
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

/// The end of a constant's name. That of an input is its InputPlace, which withoutDriver() reads.
std::string DriverWriter::label(unsigned Object, int64_t Offset) const {
  const ObjectImage &Image = On.Reference.Objects[Object];
  const CallFrame &Frame = Function.frame();
  if (Image.What == ObjectImage::Frame && Offset >= Frame.Result.Offset)
    return formatv("result.{0}", Offset - Frame.Result.Offset);
  if (Image.Initial.empty())
    return formatv("global{0}.{1}", Object, Offset);
  auto [Number, At] =
      Image.What == ObjectImage::Frame ? Frame.placeOf(Offset) : InputPlace(Image.Number, Offset);
  return formatv("{0}.{1}", Number, At);
}

std::string DriverWriter::constant(const Twine &Kind, unsigned Object, const Span &Where,
                                   ArrayRef<uint8_t> Bytes) {
  Bytes = Bytes.slice(Where.Offset - On.Reference.Objects[Object].Begin, Where.Size);
  std::vector<std::string> Numbers;
  for (; !Bytes.empty(); Bytes = Bytes.drop_front(Where.Unit)) {
    std::vector<uint8_t> HighFirst(std::reverse_iterator(Bytes.begin() + Where.Unit), Bytes.rend());
    Numbers.push_back(formatv("i{0} u0x{1}", 8 * Where.Unit, llvm::toHex(HighFirst)));
  }
  std::string Name = (Kind + label(Object, Where.Offset)).str();
  Data += formatv("{0} = internal constant [{1} x i{2}] [{3}]\n", Name, Numbers.size(),
                  8 * Where.Unit, llvm::join(Numbers, ", "));
  return Name;
}

static std::string pointerTo(uint64_t Address) {
  return formatv("inttoptr (i64 u0x{0:X-} to ptr)", Address);
}

std::string DriverWriter::address(unsigned Object, int64_t Offset) const {
  const ObjectImage &Image = On.Reference.Objects[Object];
  if (Image.What != ObjectImage::Global)
    return pointerTo(On.addressOf({Object, Offset}));
  std::string Name = operandName(*Image.Named);
  return Offset ? formatv("getelementptr (i8, ptr {0}, i64 {1})", Name, Offset).str() : Name;
}

/// The arguments of driver.copy and driver.check that stand for all of an object, as canaries.
std::string DriverWriter::whole(unsigned Object) const {
  const ObjectImage &Image = On.Reference.Objects[Object];
  return formatv("ptr {0}, ptr @driver.canary.{1}",
                 On.Places[Object].Size ? pointerTo(On.Places[Object].Start)
                                        : address(Object, Image.Begin),
                 Object);
}

void DriverWriter::declare(StringRef Name, StringRef Declaration) {
  if (!M.getNamedValue(Name) && Declared.insert(Name).second)
    Data += (Declaration + "\n").str();
}

void DriverWriter::map(uint64_t Address, uint64_t Size) {
  // Readable and writable; private, anonymous and at this very address.
  declare("mmap", "declare ptr @mmap(ptr, i64, i32, i32, i32, i64)");
  Before += formatv("  call ptr @mmap(ptr {0}, i64 {1}, i32 3, i32 50, i32 -1, i64 0)\n",
                    pointerTo(Address), Size);
}

void DriverWriter::require(const Twine &Comparison) {
  After += formatv("  %holds{0} = icmp {1}\n  call void @driver.require(i1 %holds{0})\n",
                   Conditions++, Comparison.str());
}

static uint64_t sizeOf(const ObjectImage &Image, const Placement &Where) {
  return Where.Size ? Where.Size : Image.Final.size();
}

void DriverWriter::setUp(unsigned Object) {
  const ObjectImage &Image = On.Reference.Objects[Object];
  const Placement &Where = On.Places[Object];
  if (Image.Initial.empty() && !Where.Size)
    return;
  Data += formatv("@driver.canary.{0} = internal constant i8 u0x{1}\n", Object,
                  llvm::toHex(canaryOf(Image.Number)));
  Before += "  ; Set up " + objectName(On.Reference, Object) + ".\n";
  if (Where.Size)
    map(Where.Start, Where.Size);
  Before += formatv("  call void @driver.copy({0}, i64 0, i64 {1})\n", whole(Object),
                    sizeOf(Image, Where));
  for (const Span &Each : spans(Object, false))
    Before += formatv("  call void @driver.copy(ptr {0}, ptr {1}, i64 1, i64 {2})\n",
                      address(Object, Each.Offset),
                      constant(DriverInput, Object, Each, Image.Initial), Each.Size);
}

/// Each span becomes canaries once it is checked, so in the end the whole object must be.
void DriverWriter::check(unsigned Object) {
  const ObjectImage &Image = On.Reference.Objects[Object];
  bool HasCanaries = !Image.Initial.empty() || On.Places[Object].Size;
  if (!HasCanaries &&
      llvm::none_of(Image.Uses, [](uint8_t Uses) { return Uses & ObjectImage::Stored; }))
    return;
  After += "  ; Check " + objectName(On.Reference, Object) + ".\n";
  for (ObjectImage::NaN Wanted : Image.NaNs) {
    After += formatv("  %nan{0} = load volatile i{1}, ptr {2}, align 1\n"
                     "  %payload{0} = and i{1} %nan{0}, {3}\n",
                     Conditions, 8 * Wanted.Size, address(Object, Wanted.Offset),
                     payloadOf(Image, Wanted));
    require(formatv("ne i{0} %payload{1}, 0", 8 * Wanted.Size, Conditions).str());
  }

  std::string Canary = llvm::toHex(canaryOf(Image.Number));
  auto Compare = [&](const Span &Where, StringRef Want, StringRef Kind, ArrayRef<uint8_t> Care) {
    bool Whole = llvm::count(Care.slice(Where.Offset - Image.Begin, Where.Size), 0xff) ==
                 int64_t(Where.Size);
    After +=
        formatv("  call void @driver.check(ptr {0}, ptr {1}, ptr {2}, i64 1, i64 {3}, i8 u0x{4})\n",
                address(Object, Where.Offset), Want,
                Whole ? "null" : constant(Kind, Object, Where, Care), Where.Size, Canary);
  };
  for (const Span &Each : spans(Object, true))
    Compare(Each, constant("@driver.expected.", Object, Each, Image.Final), "@driver.specified.",
            Image.Specified);
  std::vector<uint8_t> Kept = Image.Specified;
  for (auto [Bits, Uses] : llvm::zip(Kept, Image.Uses))
    Bits = Uses & ObjectImage::Stored ? 0 : Bits;
  for (const Span &Each : spans(Object, false))
    Compare(Each, (DriverInput + label(Object, Each.Offset)).str(), "@driver.kept.", Kept);
  if (HasCanaries)
    After += formatv("  call void @driver.check({0}, ptr null, i64 0, i64 {1}, i8 u0x{2})\n",
                     whole(Object), sizeOf(Image, On.Places[Object]), Canary);
}

/// The output stays in stdout's buffer until the check, which is larger than any that was seen.
void DriverWriter::captureOutput() {
  declare("stdout", "@stdout = external global ptr");
  declare("setvbuf", "declare i32 @setvbuf(ptr, ptr, i32, i64)");
  uint64_t Size = 2 * protocol::MaxPrinted;
  Data += formatv("@driver.printed = internal global [{0} x i8] zeroinitializer\n", Size);
  Before += formatv("  %stdout = load ptr, ptr @stdout\n"
                    "  call i32 @setvbuf(ptr %stdout, ptr @driver.printed, i32 0, i64 {0})\n",
                    Size);
}

/// Escapes ':' too, so that lit finds no directive in a program's text.
static std::string escaped(StringRef Text) {
  std::string Plain;
  llvm::raw_string_ostream OS(Plain);
  llvm::printEscapedString(Text, OS);
  return llvm::join(llvm::split(Plain, ':'), "\\3A");
}

void DriverWriter::checkOutput() {
  declare("memcmp", "declare i32 @memcmp(ptr, ptr, i64)");
  declare("fflush", "declare i32 @fflush(ptr)");
  const std::string &Text = On.Reference.Printed;
  Data += formatv("@driver.expected.output = internal constant [{0} x i8] c\"{1}\\00\"\n",
                  Text.size() + 1, escaped(Text));
  After +=
      formatv("  %differs = call i32 @memcmp(ptr @driver.printed, ptr @driver.expected.output, "
              "i64 {0}) nobuiltin\n  call i32 @fflush(ptr null)\n",
              Text.size() + !On.Reference.PrintedMore);
  require("eq i32 %differs, 0");
}

std::string DriverWriter::header() const {
  const InputSet &Input = Shown.Input;
  std::string Text = formatv(
      "\n{0} the program exits with 0 exactly when the code above is compiled right ----\n"
      "{1} \"{2}\"\n{3} seed={4} style={5} tolerated={6} pattern={7:x} stack={8} globals={9} "
      "steps={10} loops={11}{12}\n",
      DriverMarker, DriverFunction, escaped(Function.entry().getName()), DriverSettings, Input.Seed,
      unsigned(Input.Style), Shown.Tolerated, Shown.State.Pattern, Shown.State.StackOffset,
      int(Input.VaryGlobals), Input.StepLimit, int(Shown.Loops),
      Shown.VectorBits ? " vector-bits=" + llvm::utostr(Shown.VectorBits) : "");
  if (Shown.VectorBits)
    Text += "; It exits with 77 on a machine whose vector registers cannot have that many bits.\n";
  for (const auto &[Place, Target] : Input.Pointers)
    Text += formatv("{0} object={1} offset={2} {3}\n", DriverPointer, Place.first, Place.second,
                    Target ? formatv("buffer={0} at={1}", Target->first, Target->second).str()
                           : "null");
  if (Function.kind() != EntryKind::Main)
    Text +=
        formatv("; A name ends in an object and an offset. Object N is what argument N points at, "
                "and {0}+N is\n; the argument itself. Nothing is mapped beside a buffer.\n",
                valueOfArgument(0));
  return Text;
}

/// In assembly, since a compiler may put anything between an inline asm and a call.
std::string DriverWriter::assembly() const {
  std::string Callee = assemblyName(entrySymbol(Function));
  EntryRoutine Routine{"driver.enter",
                       Callee,
                       On.arguments(Function),
                       Shown.State.Pattern,
                       protocol::StackTop - Shown.State.StackOffset,
                       Shown.VectorBits};
  std::string Text = "\n; Makes the call on a stack at a fixed address, with a known pattern in it "
                     "and in the registers.\ndeclare i32 @driver.enter()\n";
  for (const std::string &Line :
       architectureOf(Tgt, &M).entryAssembly(Routine, enabledFeatures(Tgt, 22, &Function.entry())))
    Text += moduleAssembly(Line);
  if (Function.kind() != EntryKind::Main)
    Text += externalVariablesOf(M);
  // The input does not lead to a call of any of these, so nothing needs to define them.
  for (const llvm::Function &F : M)
    if (F.isDeclaration() && !F.use_empty() && !F.isIntrinsic() && !isLibraryFunction(F.getName()))
      Text += moduleAssembly(".weak " + assemblyName(F.getName()));
  return Text;
}

/// A module that has a main keeps it. The driver then runs as a constructor, and ends the process.
std::string DriverWriter::entryFunctions() {
  constexpr StringRef Verdict = "  %wrong = load volatile i8, ptr @driver.wrong\n"
                                "  %failed = icmp ne i8 %wrong, 0\n"
                                "  %verdict = zext i1 %failed to i32\n";
  std::string Call = Before + "  %status = call i32 @driver.enter()\n";
  if (!M.getNamedValue("main"))
    return ("define i32 @main() noinline optnone {\n" + Call + After + Verdict +
            "  ret i32 %verdict\n}\n")
        .str();
  declare("on_exit", "declare i32 @on_exit(ptr, ptr)");
  declare("exit", "declare void @exit(i32)");
  declare("_Exit", "declare void @_Exit(i32)");
  return ("@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] "
          "[{ i32, ptr, ptr } { i32 65535, ptr @driver.start, ptr null }]\n\n"
          "; Runs in place of main.\n"
          "define internal void @driver.start() noinline optnone {\n"
          "  call i32 @on_exit(ptr @driver.finish, ptr null)\n" +
          Call +
          "  call void @exit(i32 %status)\n  ret void\n}\n\n"
          "define internal void @driver.finish(i32 %status, ptr %unused) noinline optnone {\n" +
          After + Verdict + "  call void @_Exit(i32 %verdict)\n  ret void\n}\n")
      .str();
}

std::string DriverWriter::write() {
  const Run &Reference = On.Reference;
  if (Shown.Loops) {
    declare("alarm", "declare i32 @alarm(i32)");
    Before += "  call i32 @alarm(i32 5)\n";
  }
  Before += "  ; Set up the stack.\n";
  map(protocol::StackAddress, protocol::StackSize);
  for (unsigned Object = 0; Object < Reference.Objects.size(); ++Object)
    setUp(Object);
  std::string Companions = callerFor(Function, InModule::Same);
  if (!Reference.PaddedInputs.empty()) {
    Companions += "\n; A type with padding bits may be loaded only after a store of that type.\n" +
                  storePaddedInputs(Function.entry(), On);
    Before += formatv("  call void @{0}()\n", StorePaddedSymbol);
  }

  if (Reference.ExitSpecified) {
    After += formatv("  %exit = and i32 %status, {0}\n", unsigned(Reference.ExitSpecified));
    require("eq i32 %exit, " + llvm::utostr(Reference.Exit));
  }
  if (M.getFunction("printf") || M.getFunction("puts") || M.getFunction("putchar")) {
    captureOutput();
    checkOutput();
  }
  for (unsigned Object = 0; Object < Reference.Objects.size(); ++Object)
    check(Object);

  std::string Entry = entryFunctions();
  return header() + Data +
         "@driver.ones = internal constant i8 -1\n"
         "@driver.wrong = internal global i8 0\n\n" +
         Companions + (Companions.empty() ? "" : "\n") + Entry + assembly() + Helpers.str() +
         (Conditions ? RequireHelper.str() : "");
}

Expected<std::string> driverFor(const llvm::Module &Given, const Target &Tgt,
                                const Witness &Input) {
  LF_TRY(Fixed, atVectorLength(Given, Tgt, Input.VectorBits));
  const llvm::Module &M = Fixed ? *Fixed : Given;
  std::vector<const llvm::Function *> Entries = findEntries(M, Tgt, Input.Function);
  if (Entries.size() != 1)
    return makeError("a driver needs one function to call");
  Interpreter Function(*Entries[0]);
  Trial On = runTrial(Function, Input.Input, {Input.Tolerated, /*RecordAccesses=*/true});
  if (!On.finished())
    return makeError("cannot write a driver: " + describeEnd(On.Reference));
  return DriverWriter(Function, Tgt, Input, On).write();
}

} // namespace lanefuzz
