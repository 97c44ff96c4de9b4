// The kernel of gemm.cu, with CUDA's names spelt in OpenCL C.

#define GLOBAL __global
#define __global__ __kernel
#define __launch_bounds__(...)
#define threadIdx ((int2)(get_local_id(0), get_local_id(1)))
#define blockIdx ((int2)(get_group_id(0), get_group_id(1)))
#define __shared__ __local
#define __syncthreads() barrier(CLK_LOCAL_MEM_FENCE)
#define __device__

#include "gemm.cu"
