// The three fields of a halo exchange lie one after another. So do the regions' lists of cells, and
// the regions' buffers, each of which holds field after field.

#ifndef SUITE_HALO_H
#define SUITE_HALO_H

#include "stencils.h"

#define FIELDS 3
#define REGIONS 26
#define List HONE_GLOBAL const int* HONE_RESTRICT

// Where one field's values start in the buffer of a region whose list is at `start`.
HONE_FUNCTION Index packed_start(Index start, Index length, int field) {
    return FIELDS * start + field * length;
}

#endif
