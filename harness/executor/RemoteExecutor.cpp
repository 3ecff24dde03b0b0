#include "harness/executor/RemoteExecutor.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/BinaryStreamReader.h"

namespace lanefuzz {

using namespace protocol;

static void appendBytes(std::string &Message, StringRef Bytes) {
  Message += Bytes;
  Message.resize(padded(Message.size()));
}

template <typename T> static void append(std::string &Message, const T &Header) {
  appendBytes(Message, {reinterpret_cast<const char *>(&Header), sizeof Header});
}

static std::string encodeRequest(const LinkedImage &Image, ArrayRef<RunInput> Inputs) {
  std::string Message(sizeof(uint64_t), 0);
  append(Message, Request{Image.Bytes.size(), Image.Data.size(), Image.ZeroSize, Inputs.size()});
  appendBytes(Message, Image.Bytes);
  appendBytes(Message, Image.Data);
  for (const RunInput &Input : Inputs) {
    append(Message, RunHeader{Input.Call, Input.Buffers.size(), Input.Globals.size()});
    for (const GuardedBuffer &Buffer : Input.Buffers) {
      append(Message, BufferHeader{Buffer.Size, Buffer.Fill, Buffer.Offset, Buffer.Bytes.size()});
      appendBytes(Message, llvm::toStringRef(Buffer.Bytes));
    }
    for (const WatchedGlobal &Global : Input.Globals) {
      append(Message, GlobalHeader{Global.Address, Global.Size, Global.Initial.size()});
      appendBytes(Message, llvm::toStringRef(Global.Initial));
    }
  }
  llvm::support::endian::write64le(Message.data(), Message.size() - sizeof(uint64_t));
  return Message;
}

template <typename Bytes>
static Error readBytes(llvm::BinaryStreamReader &Reply, uint64_t Size, Bytes &Into) {
  ArrayRef<uint8_t> Read;
  LF_CHECK(Reply.readBytes(Read, std::min(Size, MaxMessageSize)));
  Into.assign(Read.begin(), Read.end());
  return Reply.padToAlignment(8);
}

/// The code under test may have damaged the program, so nothing in a reply is taken on trust.
static Expected<std::vector<RunOutput>> decodeReply(StringRef Message, ArrayRef<RunInput> Inputs) {
  llvm::BinaryStreamReader Reply(Message, llvm::endianness::little);
  std::vector<RunOutput> Outputs;
  for (const RunInput &Input : Inputs) {
    const ResultHeader *Result = nullptr;
    LF_CHECK(Reply.readObject(Result));
    RunOutput &Output = Outputs.emplace_back(Result->End);
    LF_CHECK(readBytes(Reply, Result->PrintedSize, Output.Printed));
    for (const GuardedBuffer &Before : Input.Buffers) {
      const BufferHeader *After = nullptr;
      LF_CHECK(Reply.readObject(After));
      if (After->Offset > Before.Offset || After->Length > Before.Size - After->Offset ||
          After->Offset + After->Length < Before.Offset + Before.Bytes.size())
        return makeError("the reply is damaged");
      Output.Buffers.push_back({Before.Size, Before.Fill, After->Offset});
      LF_CHECK(readBytes(Reply, After->Length, Output.Buffers.back().Bytes));
    }
    for (const WatchedGlobal &Global : Input.Globals)
      LF_CHECK(readBytes(Reply, Global.Size, Output.Globals.emplace_back()));
    if (Output.End.How == RunEnd::TimedOut)
      break;
  }
  return Outputs;
}

/// An upper bound on what a run adds to a request or to a reply.
static uint64_t worstSize(const RunInput &Input) {
  uint64_t Size = sizeof(RunHeader) + MaxPrinted;
  for (const GuardedBuffer &Buffer : Input.Buffers)
    Size += sizeof(BufferHeader) + Buffer.Size;
  for (const WatchedGlobal &Global : Input.Globals)
    Size += sizeof(GlobalHeader) + padded(Global.Size);
  return Size;
}

static bool isWellFormed(const RunInput &Input) {
  auto Fits = [](const GuardedBuffer &Buffer) {
    return llvm::is_contained(BufferSizes, Buffer.Size) && Buffer.Offset <= Buffer.Size &&
           Buffer.Bytes.size() <= Buffer.Size - Buffer.Offset;
  };
  auto IsData = [](const WatchedGlobal &Global) {
    return Global.Size <= DataSize && Global.Address - DataAddress <= DataSize - Global.Size &&
           Global.Initial.size() <= Global.Size;
  };
  return Input.Buffers.size() <= MaxBuffers && llvm::all_of(Input.Buffers, Fits) &&
         llvm::all_of(Input.Globals, IsData);
}

Error RemoteExecutor::restart() {
  stop();
  Expected<std::string> Greeting = start();
  Started = static_cast<bool>(Greeting);
  if (!Greeting) {
    stop();
    Failure = llvm::toString(Greeting.takeError());
    return makeError(Failure);
  }
  if (!Features)
    Features.emplace().insert_range(llvm::split(*Greeting, ','));
  return Error::success();
}

Expected<const llvm::StringSet<> &> RemoteExecutor::features() {
  if (!Failure.empty())
    return makeError(Failure);
  if (!Features)
    LF_CHECK(restart());
  return *Features;
}

Expected<std::vector<RunOutput>> RemoteExecutor::runBatch(const LinkedImage &Image,
                                                          ArrayRef<RunInput> Inputs) {
  std::string Request = encodeRequest(Image, Inputs);
  uint64_t Milliseconds = 0;
  for (const RunInput &Input : Inputs)
    Milliseconds = std::max(Milliseconds, Input.Call.Milliseconds);
  // Earlier code may have damaged a program that is not fresh, so its loss earns a second try.
  for (bool Fresh = false; !Fresh;) {
    Fresh = !Started;
    if (Fresh)
      LF_CHECK(restart());
    Started = false;
    LF_TRY(Reply, exchange(Request, Milliseconds));
    if (!Reply)
      continue;
    if (auto Outputs = llvm::expectedToOptional(decodeReply(*Reply, Inputs))) {
      Started = true;
      LostInARow = 0;
      return std::move(*Outputs);
    }
  }
  stop();
  constexpr unsigned MostLosses = 3;
  if (++LostInARow == MostLosses)
    Failure = "it died or hung on " + std::to_string(MostLosses) + " programs in a row";
  return std::vector<RunOutput>();
}

Expected<std::vector<RunOutput>> RemoteExecutor::run(const LinkedImage &Image,
                                                     ArrayRef<RunInput> Inputs) {
  constexpr uint64_t Room = MaxMessageSize - 2 * ImageSize - 4096;
  if (!llvm::all_of(Inputs, isWellFormed))
    return makeError("a run's buffers or globals lie outside the executor's memory");
  std::vector<RunOutput> Outputs;
  while (!Inputs.empty() && (Outputs.empty() || Outputs.back().End.How != RunEnd::TimedOut)) {
    uint64_t Size = 0;
    ArrayRef<RunInput> Batch = Inputs.take_while(
        [&](const RunInput &Input) { return (Size += worstSize(Input)) <= Room; });
    if (Batch.empty())
      return makeError("a run's buffers and globals are too large for the executor");
    LF_TRY(More, runBatch(Image, Batch));
    if (More.empty())
      return std::move(More);
    llvm::move(More, std::back_inserter(Outputs));
    Inputs = Inputs.drop_front(Batch.size());
  }
  return Outputs;
}

} // namespace lanefuzz
