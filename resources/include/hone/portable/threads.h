// SPDX-License-Identifier: MIT
// Where a thread is, and how it waits for others.

#ifndef HONE_PORTABLE_THREADS_H
#define HONE_PORTABLE_THREADS_H

#include <hone/portable/language.h>

// Indices are hone_uint32. The grid's size counts blocks.
#if HONE_OPENCL
#define HONE_THREAD_X ((hone_uint32)get_local_id(0))
#define HONE_THREAD_Y ((hone_uint32)get_local_id(1))
#define HONE_THREAD_Z ((hone_uint32)get_local_id(2))
#define HONE_BLOCK_X ((hone_uint32)get_group_id(0))
#define HONE_BLOCK_Y ((hone_uint32)get_group_id(1))
#define HONE_BLOCK_Z ((hone_uint32)get_group_id(2))
#define HONE_BLOCK_SIZE_X ((hone_uint32)get_local_size(0))
#define HONE_BLOCK_SIZE_Y ((hone_uint32)get_local_size(1))
#define HONE_BLOCK_SIZE_Z ((hone_uint32)get_local_size(2))
#define HONE_GRID_SIZE_X ((hone_uint32)get_num_groups(0))
#define HONE_GRID_SIZE_Y ((hone_uint32)get_num_groups(1))
#define HONE_GRID_SIZE_Z ((hone_uint32)get_num_groups(2))
#else
#define HONE_THREAD_X ((hone_uint32)threadIdx.x)
#define HONE_THREAD_Y ((hone_uint32)threadIdx.y)
#define HONE_THREAD_Z ((hone_uint32)threadIdx.z)
#define HONE_BLOCK_X ((hone_uint32)blockIdx.x)
#define HONE_BLOCK_Y ((hone_uint32)blockIdx.y)
#define HONE_BLOCK_Z ((hone_uint32)blockIdx.z)
#define HONE_BLOCK_SIZE_X ((hone_uint32)blockDim.x)
#define HONE_BLOCK_SIZE_Y ((hone_uint32)blockDim.y)
#define HONE_BLOCK_SIZE_Z ((hone_uint32)blockDim.z)
#define HONE_GRID_SIZE_X ((hone_uint32)gridDim.x)
#define HONE_GRID_SIZE_Y ((hone_uint32)gridDim.y)
#define HONE_GRID_SIZE_Z ((hone_uint32)gridDim.z)
#endif

// A thread's place in the whole grid.
#if HONE_OPENCL
#define HONE_INDEX64_X ((hone_uint64)get_global_id(0))
#define HONE_INDEX64_Y ((hone_uint64)get_global_id(1))
#define HONE_INDEX64_Z ((hone_uint64)get_global_id(2))
#else
#define HONE_INDEX64_X ((hone_uint64)HONE_BLOCK_X * HONE_BLOCK_SIZE_X + HONE_THREAD_X)
#define HONE_INDEX64_Y ((hone_uint64)HONE_BLOCK_Y * HONE_BLOCK_SIZE_Y + HONE_THREAD_Y)
#define HONE_INDEX64_Z ((hone_uint64)HONE_BLOCK_Z * HONE_BLOCK_SIZE_Z + HONE_THREAD_Z)
#endif
#define HONE_INDEX_X (HONE_BLOCK_X * HONE_BLOCK_SIZE_X + HONE_THREAD_X)
#define HONE_INDEX_Y (HONE_BLOCK_Y * HONE_BLOCK_SIZE_Y + HONE_THREAD_Y)
#define HONE_INDEX_Z (HONE_BLOCK_Z * HONE_BLOCK_SIZE_Z + HONE_THREAD_Z)

#define HONE_THREAD_IN_BLOCK \
    ((HONE_THREAD_Z * HONE_BLOCK_SIZE_Y + HONE_THREAD_Y) * HONE_BLOCK_SIZE_X + HONE_THREAD_X)
#define HONE_BLOCK_THREADS (HONE_BLOCK_SIZE_X * HONE_BLOCK_SIZE_Y * HONE_BLOCK_SIZE_Z)

// A sub-group is this many consecutive threads of a block, whose last one may have fewer.
#if HONE_HIP && (defined(__GFX8__) || defined(__GFX9__))
#define HONE_SUBGROUP_SIZE 64
#elif HONE_HIP || HONE_PTX
#define HONE_SUBGROUP_SIZE 32
#else
#define HONE_SUBGROUP_SIZE 1
#endif
#define HONE_SUBGROUP (HONE_THREAD_IN_BLOCK / HONE_SUBGROUP_SIZE)
#define HONE_LANE (HONE_THREAD_IN_BLOCK % HONE_SUBGROUP_SIZE)
#define HONE_SUBGROUPS(threads) (((threads) + HONE_SUBGROUP_SIZE - 1) / HONE_SUBGROUP_SIZE)

// Waits for the whole block, whose writes to shared and global memory are then visible to it.
#if HONE_OPENCL
#define hone_barrier() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#else
#define hone_barrier() __syncthreads()
#endif

// The device sees this thread's earlier writes before its later ones.
#if !HONE_OPENCL
#define hone_fence() __threadfence()
#elif HONE_PTX  // where mem_fence may reach no further than the block
#define hone_fence() __asm__ __volatile__("membar.gl;" ::: "memory")
#else
#define hone_fence() mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#endif

// The first statement of a kernel that may be launched before the previous one has ended. It lets
// the next one start too, and waits for the previous one's results.
#if HONE_CUDA_ARCH >= 900
#define hone_start_early() \
    asm volatile("griddepcontrol.launch_dependents; griddepcontrol.wait;" ::: "memory")
#else
#define hone_start_early() ((void)0)
#endif

#endif
