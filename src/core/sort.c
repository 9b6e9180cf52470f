#include "core/sort.h"

#include <string.h>

/* A number that rises as the float does. */
static uint32_t rank_of(const char *key) {
	uint32_t bits;
	memcpy(&bits, key, sizeof bits);
	return bits >> 31 ? ~bits : bits | 1U << 31;
}

/* One pass of a radix sort. */
static void sort_by_byte(uint64_t *out, const uint64_t *entries, int count, int shift) {
	int starts[257] = {0};
	for (int i = 0; i < count; i++)
		starts[(entries[i] >> shift & 255) + 1]++;
	for (int byte = 1; byte < 256; byte++)
		starts[byte] += starts[byte - 1];
	for (int i = 0; i < count; i++)
		out[starts[entries[i] >> shift & 255]++] = entries[i];
}

bool limn_sort(LimnSortRoom *room, void *items, int count, size_t size, size_t key_offset) {
	if (count < 2)
		return true;
	if (!LIMN_RESERVE(*room, count * (2 + (long long)size / 8 + 1)))
		return false;
	/* An entry is a rank and then an index. */
	uint64_t *entries = room->items, *spare = entries + count;
	char *unsorted = memcpy(spare + count, items, (size_t)count * size);
	for (int i = 0; i < count; i++)
		entries[i] =
		    (uint64_t)rank_of(unsorted + (size_t)i * size + key_offset) << 32 | (uint32_t)i;
	for (int shift = 32; shift < 64; shift += 16) {
		sort_by_byte(spare, entries, count, shift);
		sort_by_byte(entries, spare, count, shift + 8);
	}
	for (int i = 0; i < count; i++)
		memcpy((char *)items + (size_t)i * size, unsorted + (uint32_t)entries[i] * size, size);
	return true;
}
