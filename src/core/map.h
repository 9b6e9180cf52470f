/* A hash map from non-zero 64-bit keys to pointers. A zeroed one is empty. */
#pragma once

#include "core/array.h"

#include <stdint.h>

typedef struct LimnMapSlot {
	uint64_t key; /* 0 where the slot is free, and then `value` is NULL */
	void *value;
} LimnMapSlot;

typedef struct LimnMap {
	LIMN_ARRAY(LimnMapSlot) slots; /* a power of two of them; visit these to iterate */
	int used;
} LimnMap;

/* NULL if the key is absent. */
void *limn_map_get(const LimnMap *map, uint64_t key);
/* Returns false, changing nothing, if memory runs out. */
bool limn_map_put(LimnMap *map, uint64_t key, void *value);
/* Returns the value, or NULL if the key is absent. May move other entries, also into the slot that
 * it frees. */
void *limn_map_remove(LimnMap *map, uint64_t key);
/* Keeps the memory. */
void limn_map_clear(LimnMap *map);
void limn_map_destroy(LimnMap *map);

/* A key for any bytes; never 0. Chain calls through `seed` to hash several pieces. */
uint64_t limn_hash(uint64_t seed, const void *bytes, size_t size);
