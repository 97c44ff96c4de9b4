// The kernel of stencil.cu, with CUDA's names spelt in OpenCL C.

#define GLOBAL __global
#define __global__ __kernel
#define __launch_bounds__(...)
#define threadIdx ((int2)(get_local_id(0), get_local_id(1)))
#define blockIdx ((int2)(get_group_id(0), get_group_id(1)))

#include "stencil.cu"
