find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)

# Tests spend their time in the product; optimising them would only slow the build.
add_compile_options(-O0)

hone_sources(support_sources support)
add_library(hone_test_support STATIC ${support_sources})
target_link_libraries(hone_test_support PUBLIC hone_core Catch2::Catch2 rapidcheck)
target_compile_definitions(hone_test_support PRIVATE
    HONE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" HONE_BINARY_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

# One executable, test_NAME, from the files in `folder`; further arguments are libraries.
function(hone_add_tests folder)
    get_filename_component(name ${folder} NAME)
    hone_sources(sources ${folder})
    add_executable(test_${name} ${sources})
    target_link_libraries(test_${name} PRIVATE hone_test_support ${ARGN})
    hone_compile_by_folder(test_${name})
    add_test(NAME ${name} COMMAND test_${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "RC_PARAMS=seed=1" TIMEOUT 1200)
endfunction()

file(GLOB core_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true core/*)
foreach(folder ${core_folders})
    hone_add_tests(${folder} Catch2::Catch2WithMain)
endforeach()

hone_add_tests(backends Catch2::Catch2WithMain hone_backends)
hone_add_tests(cli Catch2::Catch2WithMain)
add_dependencies(test_backends hone amd_double)
add_dependencies(test_report hone)
add_dependencies(test_cli hone amd_double)

add_subdirectory(fuzz)
add_subdirectory(python)
add_subdirectory(sensors)

hone_sources(amd_double_sources rocm/double)
add_library(amd_double MODULE ${amd_double_sources})
target_include_directories(amd_double PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(amd_double PRIVATE -O1)
set_target_properties(amd_double PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})

find_path(HIP_HEADERS hip/hip_runtime_api.h PATHS ENV ROCM_PATH /opt/rocm PATH_SUFFIXES include NO_DEFAULT_PATH)
if(HIP_HEADERS)
    add_library(rocm_header_check OBJECT rocm/header_check.cpp)
    target_include_directories(rocm_header_check PRIVATE ${PROJECT_SOURCE_DIR})
    target_include_directories(rocm_header_check SYSTEM PRIVATE ${HIP_HEADERS})
endif()

hone_sources(benchmark_support_sources benchmarks/support)
add_library(hone_benchmark_support STATIC ${benchmark_support_sources})
target_link_libraries(hone_benchmark_support PUBLIC hone_core)
hone_sources(every_feature_sources benchmarks/every_feature)
add_executable(every_feature ${every_feature_sources})
target_link_libraries(every_feature PRIVATE hone_benchmark_support)
hone_compile_by_folder(hone_benchmark_support every_feature)
add_dependencies(every_feature hone)

foreach(name compare_truth proposal_cost remote_scaling)
    add_executable(${name} benchmarks/${name}.cpp)
    target_link_libraries(${name} PRIVATE hone_core)
endforeach()
add_dependencies(compare_truth hone)
add_dependencies(remote_scaling hone amd_double)
target_compile_definitions(remote_scaling PRIVATE HONE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# For benchmarks/timing_truth.py. Not every toolkit has CUPTI.
find_path(CUPTI_HEADERS cupti.h HINTS ${HONE_CUDA_ROOT} PATH_SUFFIXES include extras/CUPTI/include)
find_library(CUPTI NAMES cupti libcupti.so.13 HINTS ${HONE_CUDA_ROOT} PATH_SUFFIXES lib64 lib extras/CUPTI/lib64)
if(CUPTI_HEADERS AND CUPTI)
    add_library(cupti_durations MODULE benchmarks/cupti_durations.cpp)
    target_include_directories(cupti_durations SYSTEM PRIVATE ${CUPTI_HEADERS} ${HONE_CUDA_ROOT}/include)
    target_link_libraries(cupti_durations PRIVATE ${CUPTI})
    set_target_properties(cupti_durations PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
endif()

if(HONE_GUI)
    # An object library, since nothing refers to the listener that makes the QApplication.
    hone_sources(qt_support_sources qt)
    add_library(hone_qt_test_support OBJECT ${qt_support_sources})
    target_link_libraries(hone_qt_test_support
        PUBLIC hone_test_support hone_views Qt6::Test Catch2::Catch2WithMain)

    hone_add_tests(views hone_qt_test_support)
    hone_add_tests(app/gui hone_qt_test_support hone_window)
    add_dependencies(test_gui hone)
    add_dependencies(test_report hone-gui)

    add_executable(window_speed benchmarks/window_speed.cpp)
    target_link_libraries(window_speed PRIVATE hone_benchmark_support hone_window Qt6::Test)
    target_compile_options(window_speed PRIVATE -O2)
    add_dependencies(window_speed hone)
    add_dependencies(every_feature hone-gui window_speed)

    add_executable(timeline_speed benchmarks/timeline_speed.cpp)
    target_link_libraries(timeline_speed PRIVATE hone_benchmark_support hone_views)
    target_compile_options(timeline_speed PRIVATE -O2)
endif()
