# `cmake --install` and `cpack`. The programs install themselves where they are defined.

# The build tree gets the same share/lanefuzz as an installation, so installedPath() serves both.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/lanefuzz)
foreach(folder IN ITEMS corpus regress deploy)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/lanefuzz/${folder}
       SYMBOLIC)
  install(DIRECTORY ${folder} DESTINATION share/lanefuzz USE_SOURCE_PERMISSIONS OPTIONAL
          PATTERN __pycache__ EXCLUDE)
endforeach()
install(PROGRAMS scripts/install-emulators scripts/install-llvm scripts/unpack-debian
        DESTINATION share/lanefuzz)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scripts/install-emulators
     ${PROJECT_BINARY_DIR}/share/lanefuzz/install-emulators SYMBOLIC)
install(DIRECTORY docs DESTINATION share/doc/lanefuzz)
install(FILES README.md DESTINATION share/doc/lanefuzz OPTIONAL)
install(FILES LICENSE DESTINATION share/doc/lanefuzz RENAME copyright)

# An LLVM 22 outside the loader's path must still be found after installation.
get_target_property(programs helpers MANUALLY_ADDED_DEPENDENCIES)
foreach(program IN LISTS programs ITEMS lanefuzz)
  if(TARGET ${program})
    set_target_properties(${program} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  endif()
endforeach()

function(lanefuzz_completion shell folder name)
  set(script ${PROJECT_BINARY_DIR}/share/${folder}/${name})
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/${folder})
  add_custom_command(OUTPUT ${script} COMMAND lanefuzz completion ${shell} > ${script}
                     DEPENDS lanefuzz VERBATIM)
  add_custom_target(completion-${shell} ALL DEPENDS ${script})
  install(FILES ${script} DESTINATION share/${folder})
  if(TARGET test-tools-commands)
    add_dependencies(test-tools-commands completion-${shell})
  endif()
endfunction()
lanefuzz_completion(bash bash-completion/completions lanefuzz)
lanefuzz_completion(zsh zsh/vendor-completions _lanefuzz)
lanefuzz_completion(fish fish/vendor_completions.d lanefuzz.fish)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The lanefuzz project")
set(CPACK_PACKAGE_DESCRIPTION
    "Finds crashes, hangs and wrong code in a released or self-built LLVM,\nand writes each as a small lit test.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# An llc to test, FileCheck and lit, and the runtime helpers that compiled programs call.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "llvm-22, llvm-22-tools, libclang-rt-22-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-22, python3-psutil")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "mlir-22-tools, llvm-19, llvm-16")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
