// SPDX-License-Identifier: MIT
// One kernel source for CUDA, HIP and OpenCL, in the C that they share.
//
// Tunable parameters are macros of any name, so the names that these headers keep to themselves,
// local variables included, end in an underscore. They paste no tokens and include no system
// header, either of which would cost Hone its shortcuts in compiling.

#ifndef HONE_PORTABLE_H
#define HONE_PORTABLE_H

#include <hone/portable/atomics.h>
#include <hone/portable/language.h>
#include <hone/portable/maths.h>
#include <hone/portable/reductions.h>
#include <hone/portable/threads.h>
#include <hone/portable/vectors.h>

#endif
