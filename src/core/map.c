#include "core/map.h"

#include <limits.h>
#include <string.h>

static int home_of(const LimnMap *map, uint64_t key) {
	return (int)((key * 0x9e3779b97f4a7c15U) >> 33) & (map->slots.count - 1);
}

/* The slot that holds `key`, or the free one where it would go. */
static int slot_of(const LimnMap *map, uint64_t key) {
	int at = home_of(map, key);
	while (map->slots.items[at].key && map->slots.items[at].key != key)
		at = (at + 1) & (map->slots.count - 1);
	return at;
}

void *limn_map_get(const LimnMap *map, uint64_t key) {
	return map->used ? map->slots.items[slot_of(map, key)].value : NULL;
}

static bool grow(LimnMap *map) {
	if (map->slots.count > INT_MAX / 2)
		return false;
	int count = map->slots.count ? 2 * map->slots.count : 16;
	LimnMap larger = {{limn_calloc((size_t)count, sizeof(LimnMapSlot)), count, count}, map->used};
	if (!larger.slots.items)
		return false;
	LIMN_EACH(slot, map->slots)
		if (slot->key)
			larger.slots.items[slot_of(&larger, slot->key)] = *slot;
	LIMN_FREE(map->slots);
	*map = larger;
	return true;
}

bool limn_map_put(LimnMap *map, uint64_t key, void *value) {
	if (map->used * 2 >= map->slots.count && !grow(map))
		return false;
	LimnMapSlot *slot = &map->slots.items[slot_of(map, key)];
	map->used += !slot->key;
	*slot = (LimnMapSlot){key, value};
	return true;
}

void *limn_map_remove(LimnMap *map, uint64_t key) {
	if (!map->used)
		return NULL;
	LimnMapSlot *slots = map->slots.items;
	int hole = slot_of(map, key), mask = map->slots.count - 1;
	if (!slots[hole].key)
		return NULL;
	void *value = slots[hole].value;
	/* Entries that probed past the hole move back, so no tombstone is needed. */
	for (int at = (hole + 1) & mask; slots[at].key; at = (at + 1) & mask) {
		if (((at - home_of(map, slots[at].key)) & mask) >= ((at - hole) & mask)) {
			slots[hole] = slots[at];
			hole = at;
		}
	}
	slots[hole] = (LimnMapSlot){0};
	map->used--;
	return value;
}

void limn_map_clear(LimnMap *map) {
	if (map->used)
		memset(map->slots.items, 0, (size_t)map->slots.count * sizeof(LimnMapSlot));
	map->used = 0;
}

void limn_map_destroy(LimnMap *map) {
	LIMN_FREE(map->slots);
	map->used = 0;
}

static uint64_t mixed(uint64_t value) {
	value = (value ^ value >> 32) * 0xbf58476d1ce4e5b9U;
	return value ^ value >> 29;
}

/* Each step of a chain waits for the one before, so long input goes into several at once. */
enum { CHAINS = 4, BLOCK_SIZE = CHAINS * sizeof(uint64_t), LEAST_BLOCKS = 16 };

static uint64_t hash_blocks(uint64_t hash, const char *bytes, size_t count) {
	uint64_t chains[CHAINS] = {hash, hash, hash, hash};
	for (; count; count--) {
#pragma GCC unroll 4
		for (int i = 0; i < CHAINS; i++, bytes += sizeof(uint64_t)) {
			uint64_t word;
			memcpy(&word, bytes, sizeof word);
			chains[i] = mixed(chains[i] ^ word);
		}
	}
	for (int i = 0; i < CHAINS; i++)
		hash = mixed(hash) ^ chains[i];
	return mixed(hash);
}

uint64_t limn_hash(uint64_t seed, const void *bytes, size_t size) {
	uint64_t hash = seed ^ (size * 0x9e3779b97f4a7c15U);
	uint64_t word = 0;
	const char *at = bytes;
	if (size / BLOCK_SIZE >= LEAST_BLOCKS) {
		hash = hash_blocks(hash, at, size / BLOCK_SIZE);
		at += size - size % BLOCK_SIZE;
		size %= BLOCK_SIZE;
	}
	for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
		memcpy(&word, at, sizeof word);
		hash = mixed(hash ^ word);
	}
	if (size) {
		word = 0;
		memcpy(&word, at, size);
		hash = mixed(hash ^ word);
	}
	hash = mixed(hash);
	return hash ? hash : 1;
}
