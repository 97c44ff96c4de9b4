# Again, because Qt's functions read variables of the folder that found it.
find_package(Qt6 REQUIRED COMPONENTS Core)

# The window is a library, so that tests can drive it.
hone_sources(sources .)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(hone_window STATIC ${sources})
set_target_properties(hone_window PROPERTIES AUTOMOC ON)
hone_compile_by_folder(hone_window)
target_link_libraries(hone_window PUBLIC hone_views)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(hone_window icons BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${icons})

add_executable(hone-gui main.cpp)
target_link_libraries(hone-gui PRIVATE hone_window)
# Kernels are compiled and run by the `hone` that lies beside it.
add_dependencies(hone-gui hone)
