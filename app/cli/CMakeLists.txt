find_package(CLI11 REQUIRED)

hone_sources(option_sources options)
add_library(hone_options STATIC ${option_sources})
target_link_libraries(hone_options PRIVATE hone_core CLI11::CLI11)
# It takes a minute to optimise the option parser, which runs once.
target_compile_options(hone_options PRIVATE -O0)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(hone ${sources})
# The options come last, or their unoptimised copies of inline functions would be the ones kept.
target_link_libraries(hone PRIVATE hone_core hone_backends hone_options)
hone_compile_by_folder(hone hone_options)
