// The part of the executor that is the same in a Linux process and in an emulator's guest: it
// answers the messages of Protocol.h, and holds the functions that compiled code may call.
#pragma once

#include "harness/executor/Protocol.h"

namespace lanefuzz::runtime {

/// Calls mapMemory for all the memory that compiled code sees.
void setUp();

/// Writes the reply, and returns its size with the word that starts it.
uint64_t answer(const char *Request, char *Reply);

// Each architecture defines these. Those in harness/executor/foreign need only the first.

/// Writes a jump in HelperStride bytes. It may keep the target's address one page further on.
void writeJump(char *At, uint64_t Target);
/// Returns the size of the message, as answer() does.
uint64_t writeGreeting(char *Message);
/// Calls compiled code on its own stack, with the registers preset. Returns its result.
uint64_t enter(const protocol::Call &How);

// Each platform defines the rest.

/// Maps memory that can be read and written.
void mapMemory(uint64_t Address, uint64_t Size);
/// Makes mapped memory either writable or executable.
void setWritable(uint64_t Address, uint64_t Size, bool Writable);
/// Calls enter() within the time limit, and catches whatever the code raises.
protocol::RunResult callGuarded(const protocol::Call &How);
/// Makes callGuarded return Result. Only for the helpers that compiled code calls.
[[noreturn]] void endRun(protocol::RunResult Result);

} // namespace lanefuzz::runtime
