# The ROM that Bochs boots holds the guest, which is linked like any static Linux program.
set(address 0x7000000)
add_executable(bochs-guest Main.cpp Disk.cpp Memory.cpp Traps.S)
target_link_libraries(bochs-guest PRIVATE executor-runtime)
target_link_options(bochs-guest PRIVATE -static -s LINKER:--image-base=${address})

lanefuzz_helper(lanefuzz-bochs.rom Boot.S)
add_dependencies(lanefuzz-bochs.rom bochs-guest)
set(guest ${CMAKE_CURRENT_BINARY_DIR}/bochs-guest)
set_source_files_properties(Boot.S PROPERTIES OBJECT_DEPENDS ${guest})
target_compile_definitions(lanefuzz-bochs.rom PRIVATE GUEST_FILE="${guest}" GUEST_ADDRESS=${address})
target_link_options(lanefuzz-bochs.rom PRIVATE -nostdlib -static LINKER:--oformat=binary
                    LINKER:--build-id=none)
