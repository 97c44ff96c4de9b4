# An object library, since nothing refers to the targets, which register themselves.
file(GLOB target_sources CONFIGURE_DEPENDS *_targets.cpp)
# These are taken alone, since the rest of hone_backends would only slow the fuzzer's build.
set(backend_readers ../../backends/compile/elf_file.cpp ../../backends/compile/mangling.cpp)
add_library(hone_fuzz_targets OBJECT target.cpp ${target_sources} ${backend_readers})
target_link_libraries(hone_fuzz_targets PUBLIC hone_core)

add_executable(test_fuzz replay_test.cpp)
target_link_libraries(test_fuzz PRIVATE hone_fuzz_targets hone_test_support Catch2::Catch2WithMain)
add_test(NAME fuzz COMMAND test_fuzz)
set_tests_properties(fuzz PROPERTIES TIMEOUT 120)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(hone_fuzz fuzzer.cpp)
    target_link_libraries(hone_fuzz PRIVATE hone_fuzz_targets)
    target_link_options(hone_fuzz PRIVATE -fsanitize=fuzzer)
endif()
