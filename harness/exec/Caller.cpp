#include "harness/exec/Caller.h"
#include "harness/exec/VectorLength.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

namespace lanefuzz {

using namespace interp;
using llvm::Attribute;
using llvm::formatv;

static std::string quoted(StringRef Text) {
  std::string Quoted = "\"";
  llvm::raw_string_ostream OS(Quoted);
  llvm::printEscapedString(Text, OS);
  return Quoted + '"';
}

std::string moduleAssembly(const Twine &Line) { return "module asm " + quoted(Line.str()) + '\n'; }

static bool isPlainName(StringRef Name) {
  return !Name.empty() && !llvm::isDigit(Name.front()) &&
         llvm::all_of(Name, [](char C) { return llvm::isAlnum(C) || C == '_' || C == '.'; });
}

std::string assemblyName(StringRef Name) {
  Name = llvm::GlobalValue::dropLLVMManglingEscape(Name);
  if (isPlainName(Name))
    return Name.str();
  std::string Quoted = "\"";
  for (char C : Name)
    Quoted += C == '"' || C == '\\' ? std::string{'\\', C} : C == '\n' ? "\\n" : std::string{C};
  return Quoted + '"';
}

std::string operandName(const llvm::Value &V) {
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  V.printAsOperand(OS, /*PrintType=*/false);
  return Name;
}

std::string entrySymbol(const Interpreter &Function) {
  StringRef Name = llvm::GlobalValue::dropLLVMManglingEscape(Function.entry().getName());
  return (Function.kind() == EntryKind::Function ? "lanefuzz.call." : "") + Name.str();
}

/// The attributes with which another function passes and keeps vectors as F does.
static std::string targetAttributes(const llvm::Function &F) {
  std::string Text = "noinline nounwind";
  for (StringRef Name : VectorPassingAttributes)
    if (F.hasFnAttribute(Name))
      Text += ' ' + F.getFnAttribute(Name).getAsString();
  if (F.hasFnAttribute(Attribute::VScaleRange))
    Text += ' ' + F.getFnAttribute(Attribute::VScaleRange).getAsString();
  return Text;
}

namespace {

class CallerWriter {
public:
  CallerWriter(const Interpreter &Function, InModule Where) : Function(Function), Where(Where) {}

  std::string write();

private:
  std::string type(llvm::Type *Ty) const;
  std::string passing(llvm::AttributeSet Attributes) const;
  std::string address(const std::string &Name, const FrameField &Field);
  std::string loadArgument(const llvm::Argument &Parameter);
  void storeResult();

  const Interpreter &Function;
  InModule Where;
  std::string Body;
  /// vscaleOf() the argument or the result that is being written.
  unsigned VScale = 0;
};

} // namespace

/// Another module does not have the names of structs, so they are spelled out.
std::string CallerWriter::type(llvm::Type *Ty) const {
  if (auto *Vector = llvm::dyn_cast<llvm::FixedVectorType>(Ty); Vector && VScale)
    return formatv("<vscale x {0} x {1}>", Vector->getNumElements() / VScale,
                   typeName(Vector->getElementType()));
  if (Ty->isArrayTy())
    return formatv("[{0} x {1}]", Ty->getArrayNumElements(), type(Ty->getArrayElementType()));
  auto *Struct = llvm::dyn_cast<llvm::StructType>(Ty);
  if (!Struct || (Where == InModule::Same && Struct->hasName()))
    return typeName(Ty);
  std::string Members = llvm::join(
      llvm::map_to_vector(Struct->elements(), [&](llvm::Type *Each) { return type(Each); }), ", ");
  return Struct->isPacked() ? "<{ " + Members + " }>" : "{ " + Members + " }";
}

/// Each with a space before it.
std::string CallerWriter::passing(llvm::AttributeSet Attributes) const {
  const llvm::DataLayout &Layout = Function.entry().getDataLayout();
  std::string Text;
  for (Attribute::AttrKind Kind : PassingAttributes) {
    Attribute Each = Attributes.getAttribute(Kind);
    if (!Each.isValid())
      continue;
    if (!Each.isTypeAttribute()) {
      Text += ' ' + Each.getAsString();
      continue;
    }
    // Only the size and the alignment of the type matter, and it may be too large to spell out.
    constexpr uint64_t MaxSpelled = 1024;
    llvm::Type *Pointee = Each.getValueAsType();
    uint64_t Size = Layout.getTypeAllocSize(Pointee);
    bool AsBytes = Where == InModule::Other && (Size > MaxSpelled || Size == 0);
    Text += formatv(" {0}({1})", Attribute::getNameFromAttrKind(Kind),
                    AsBytes ? formatv("[{0} x i8]", Size).str() : type(Pointee));
    if (llvm::MaybeAlign Stated = Attributes.getAlignment(); Stated || AsBytes)
      Text += formatv(" align {0}", Stated.value_or(Layout.getABITypeAlign(Pointee)).value());
  }
  return Text;
}

std::string CallerWriter::address(const std::string &Name, const FrameField &Field) {
  if (Field.Offset == 0)
    return "%frame";
  Body += formatv("  {0}.at = getelementptr i8, ptr %frame, i64 {1}\n", Name, Field.Offset);
  return Name + ".at";
}

static std::string indices(const FrameField &Field) {
  return llvm::join(llvm::map_to_vector(Field.Path, [](unsigned I) { return llvm::utostr(I); }),
                    ", ");
}

std::string CallerWriter::loadArgument(const llvm::Argument &Parameter) {
  std::string Whole = "poison";
  for (auto [I, Field] : llvm::enumerate(Function.frame().Arguments[Parameter.getArgNo()].Fields)) {
    std::string Name = formatv("%arg{0}", Parameter.getArgNo());
    if (!Field.Path.empty())
      Name += formatv(".{0}", I);
    bool Narrows = Field.Stored != Field.Ty;
    std::string From = address(Name, Field);
    Body += formatv("  {0}{1} = load {2}, ptr {3}, align 1\n", Name, Narrows ? ".wide" : "",
                    type(Field.Stored), From);
    if (Narrows)
      Body +=
          formatv("  {0} = trunc {1} {0}.wide to {2}\n", Name, type(Field.Stored), type(Field.Ty));
    if (Field.Path.empty())
      return Name;
    Body += formatv("  {0}.in = insertvalue {1} {2}, {3} {0}, {4}\n", Name,
                    type(Parameter.getType()), Whole, type(Field.Ty), indices(Field));
    Whole = Name + ".in";
  }
  return Whole;
}

void CallerWriter::storeResult() {
  for (auto [I, Field] : llvm::enumerate(Function.frame().Result.Fields)) {
    std::string Name = "%result";
    if (!Field.Path.empty()) {
      Name += formatv(".{0}", I);
      Body += formatv("  {0} = extractvalue {1} %result, {2}\n", Name,
                      type(Function.entry().getReturnType()), indices(Field));
    }
    bool Widens = Field.Stored != Field.Ty;
    if (Widens)
      Body +=
          formatv("  {0}.wide = zext {1} {0} to {2}\n", Name, type(Field.Ty), type(Field.Stored));
    std::string To = address(Name, Field);
    Body += formatv("  store {0} {1}{2}, ptr {3}, align 1\n", type(Field.Stored), Name,
                    Widens ? ".wide" : "", To);
  }
}

std::string CallerWriter::write() {
  const llvm::Function &F = Function.entry();
  std::vector<std::string> Parameters, Arguments;
  for (const llvm::Argument &Parameter : F.args()) {
    VScale = vscaleOf(F, Parameter.getArgNo() + 1);
    Parameters.push_back(type(Parameter.getType()) +
                         passing(F.getAttributes().getParamAttrs(Parameter.getArgNo())));
    Arguments.push_back(Parameters.back() + ' ' + loadArgument(Parameter));
  }
  VScale = vscaleOf(F, 0);
  llvm::CallingConv::ID Convention = F.getCallingConv();
  std::string Callee =
      formatv("{0}{1} {2} {3}",
              Convention == llvm::CallingConv::C      ? ""
              : Convention == llvm::CallingConv::Fast ? " fastcc"
                                                      : " cc " + llvm::utostr(Convention),
              passing(F.getAttributes().getRetAttrs()), type(F.getReturnType()), operandName(F));
  Body += formatv("  {0}call{1}({2})\n", F.getReturnType()->isVoidTy() ? "" : "%result = ", Callee,
                  llvm::join(Arguments, ", "));
  storeResult();

  std::string Symbol = entrySymbol(Function);
  std::string Text =
      formatv("define void @{0}(ptr %frame) {1} {{\n{2}  ret void\n}\n",
              isPlainName(Symbol) ? Symbol : quoted(Symbol), targetAttributes(F), Body);
  if (Where == InModule::Other)
    Text += formatv("declare{0}({1})\n", Callee, llvm::join(Parameters, ", "));
  return Text;
}

std::string callerFor(const Interpreter &Function, InModule Where) {
  return Function.kind() == EntryKind::Function ? CallerWriter(Function, Where).write() : "";
}

std::string externalVariablesOf(const llvm::Module &M) {
  // A run that touches a larger one does not finish.
  constexpr uint64_t MaxSize = 128 << 20;
  std::string Text;
  for (const llvm::GlobalVariable &Variable : M.globals())
    if (Variable.isDeclaration() && Variable.hasName() && !Variable.use_empty() &&
        !Variable.isThreadLocal() && !Variable.hasExternalWeakLinkage() &&
        Variable.getValueType()->isSized() && sizeOfGlobal(Variable) <= MaxSize)
      Text += moduleAssembly(
          formatv(".comm {0}, {1}, {2}", assemblyName(Variable.getName()), sizeOfGlobal(Variable),
                  std::max<uint64_t>(Variable.getPointerAlignment(M.getDataLayout()).value(), 64)));
  return Text;
}

static std::string constantText(llvm::Type *Ty, const APInt &Bits) {
  unsigned Width = laneWidth(Ty);
  std::vector<std::string> Elements;
  for (unsigned At = 0; At < Bits.getBitWidth(); At += Width)
    Elements.push_back(formatv(
        "i{0} {1}", Width, llvm::toString(Bits.extractBits(Width, At), 10, /*Signed=*/Width > 1)));
  return Ty->isVectorTy() ? typeName(Ty) + " <" + llvm::join(Elements, ", ") + '>' : Elements[0];
}

std::string storePaddedInputs(const llvm::Function &F, const Trial &On) {
  std::string Body;
  for (const PaddedInput &Each : On.Reference.PaddedInputs) {
    const ObjectImage &Image = On.Reference.Objects[Each.At.Object];
    Body += formatv("  store volatile {0}, ptr {1}, align 1\n", constantText(Each.Ty, Each.Bits),
                    Image.What == ObjectImage::Global
                        ? formatv("getelementptr (i8, ptr {0}, i64 {1})", operandName(*Image.Named),
                                  Each.At.Offset)
                              .str()
                        : formatv("inttoptr (i64 u0x{0:X-} to ptr)", On.addressOf(Each.At)).str());
  }
  return formatv("define void @{0}() {1} {{\n{2}  ret void\n}\n", StorePaddedSymbol,
                 targetAttributes(F), Body);
}

} // namespace lanefuzz
