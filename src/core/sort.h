/* A stable sort by a float, in linear time. Unlike qsort, it allocates nothing once it has room. */
#pragma once

#include "core/array.h"

/* Working memory. A zeroed one is ready for use; LIMN_FREE releases it. */
typedef LIMN_ARRAY(uint64_t) LimnSortRoom;

/* Least first. Each item is `size` bytes, with its float at `key_offset`.
 * Returns false, changing nothing, if memory runs out. */
bool limn_sort(LimnSortRoom *room, void *items, int count, size_t size, size_t key_offset);
