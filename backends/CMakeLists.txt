set(HONE_CUDA_ROOT "/usr/local/cuda" CACHE PATH "The CUDA toolkit: it holds include/ and lib/")
set(HONE_ROCM_ROOT "/opt/rocm" CACHE PATH "Where to look for ROCm at run time; it need not exist")
find_path(CUDA_HEADERS cuda.h HINTS ${HONE_CUDA_ROOT}/include NO_CACHE REQUIRED)
# The range profiler came with CUDA 12.6.
find_path(RANGE_PROFILER_HEADERS cupti_range_profiler.h HINTS ${HONE_CUDA_ROOT}
    PATH_SUFFIXES include extras/CUPTI/include NO_CACHE REQUIRED)
find_path(OPENCL_HEADERS CL/cl.h REQUIRED)

# See core/base/toolkits.cpp.
file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/lib/hone)
file(CREATE_LINK ${HONE_CUDA_ROOT} ${CMAKE_BINARY_DIR}/lib/hone/cuda SYMBOLIC)
file(CREATE_LINK ${HONE_ROCM_ROOT} ${CMAKE_BINARY_DIR}/lib/hone/rocm SYMBOLIC)

# Only headers are needed here: every vendor library is loaded at run time.
hone_sources(sources .)
add_library(hone_backends STATIC ${sources})
hone_compile_by_folder(hone_backends)
target_include_directories(hone_backends SYSTEM
    PUBLIC ${CUDA_HEADERS} ${RANGE_PROFILER_HEADERS} PRIVATE ${OPENCL_HEADERS})
target_compile_definitions(hone_backends PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(hone_backends PUBLIC hone_core PRIVATE ${CMAKE_DL_LIBS})
