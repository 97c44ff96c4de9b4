// Lets the tests' one-dimensional OpenCL kernels compile as CUDA.
#define __kernel __global__
#define __global
#define __local __shared__
#define get_global_id(axis) (blockIdx.x * blockDim.x + threadIdx.x)
#define get_group_id(axis) blockIdx.x
#define get_local_id(axis) threadIdx.x
#define barrier(fence) __syncthreads()
typedef unsigned uint;
typedef unsigned long ulong;
