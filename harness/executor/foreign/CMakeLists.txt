# The executors for AArch64 and RISC-V. They use no header or library of the target, so clang and
# lld alone build them. The C library and libgcc come with the emulator, and are loaded at run time.
# Only a shared object can leave symbols undefined, so each is one, with an entry point.
if(NOT LANEFUZZ_LLD)
  message(WARNING "Without lld, code for AArch64 and RISC-V will only be compiled")
  return()
endif()

function(lanefuzz_foreign_executor name entry)
  set(program ${PROJECT_BINARY_DIR}/libexec/lanefuzz/lanefuzz-executor-${name})
  set(sources Main.cpp Conversions.cpp ../program/Runtime.cpp ${entry})
  add_custom_command(
    OUTPUT ${program}
    COMMAND ${CMAKE_CXX_COMPILER} --target=${name}-linux-gnu --no-default-config ${ARGN}
            -I${PROJECT_SOURCE_DIR} -std=c++20 -O2 -Wall -Wextra -Wno-missing-field-initializers
            -ffreestanding -nostdlibinc -nostdlib -fno-exceptions -fno-stack-protector -fPIC
            --ld-path=${LANEFUZZ_LLD} -shared -Wl,-Bsymbolic,-z,now,--entry=_start
            ${sources} -o ${program}
    DEPENDS ${sources} ../program/Runtime.h ../Protocol.h ../Helpers.h
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  add_custom_target(lanefuzz-executor-${name} ALL DEPENDS ${program})
  add_dependencies(helpers lanefuzz-executor-${name})
  install(PROGRAMS ${program} DESTINATION libexec/lanefuzz)
endfunction()

lanefuzz_foreign_executor(aarch64 EnterAArch64.S)
lanefuzz_foreign_executor(riscv64 EnterRISCV.S -march=rv64gc -mno-relax)
