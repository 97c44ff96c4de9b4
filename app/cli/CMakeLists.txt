find_package(CLI11 REQUIRED)

hone_sources(sources .)
add_executable(hone ${sources})
target_link_libraries(hone PRIVATE hone_core hone_backends CLI11::CLI11)
# It takes a minute to optimise the option parser, which runs once.
set_source_files_properties(command_line.cpp PROPERTIES COMPILE_OPTIONS -O0)
