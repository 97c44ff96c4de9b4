cmake_minimum_required(VERSION 3.25)
project(Hone VERSION 0.1.0 LANGUAGES C CXX)

option(HONE_GUI "Build hone-gui" ON)
option(HONE_TESTS "Build the tests" ON)

# The code is free of warnings with GCC 12, which CI uses. Other compilers' must not stop a build.
set(known_compiler OFF)
if("$ENV{CI}" OR "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^GNU 12\\.")
    set(known_compiler ON)
endif()
option(HONE_WERROR "Treat warnings as errors" ${known_compiler})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR}/bin)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${HONE_WERROR})
# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)

include(cmake/Helpers.cmake)

# The programs find these at the same place in a build as in an install.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/share)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources ${CMAKE_BINARY_DIR}/share/hone SYMBOLIC)

add_subdirectory(core)
add_subdirectory(backends)
if(HONE_GUI)
    add_subdirectory(views)
endif()
add_subdirectory(app)
if(HONE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
add_subdirectory(installer)
