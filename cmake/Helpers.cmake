# Sets `result` to the C++ files below the given folders.
function(hone_sources result)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Compiles each folder of these targets as one file, since parsing headers is most of the work.
# File-local names must therefore differ within a folder.
function(hone_compile_by_folder)
    foreach(target ${ARGN})
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
        get_target_property(sources ${target} SOURCES)
        foreach(source ${sources})
            cmake_path(NORMAL_PATH source OUTPUT_VARIABLE file)
            cmake_path(GET file PARENT_PATH folder)
            cmake_path(GET folder FILENAME group)
            set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
        endforeach()
    endforeach()
endfunction()
