#include "core/array.h"

#include <limits.h>
#include <stdint.h>
#include <string.h>

_Atomic bool limn_memory_ran_out;

static void *noted(void *block) {
	if (!block)
		limn_memory_ran_out = true;
	return block;
}

void *limn_calloc(size_t count, size_t size) {
	return noted(calloc(count ? count : 1, size));
}

bool limn_array_grow(void *items_pointer, int *capacity, long long needed, size_t item_size) {
	long long doubled = 2LL * *capacity;
	long long wanted = needed > doubled || doubled > INT_MAX ? needed : doubled;
	if (wanted > INT_MAX || (size_t)wanted > SIZE_MAX / item_size)
		return false;
	void *items;
	memcpy(&items, items_pointer, sizeof items);
	items = noted(realloc(items, (size_t)wanted * item_size));
	if (!items)
		return false;
	memcpy(items_pointer, &items, sizeof items);
	*capacity = (int)wanted;
	return true;
}
