#include "check.h"
#include "core/map.h"

TEST(map_agrees_with_a_plain_table) {
	enum { KEYS = 300 };
	static char marks[KEYS];
	bool present[KEYS] = {0};
	LimnMap map = {0};
	for (int step = 0; step < 20000; step++) {
		uint32_t key = random_below(KEYS);
		present[key] = random_below(2);
		if (present[key])
			CHECK(limn_map_put(&map, key + 1, &marks[key]));
		else
			limn_map_remove(&map, key + 1);
		uint32_t probe = random_below(KEYS);
		CHECK(limn_map_get(&map, probe + 1) == (present[probe] ? &marks[probe] : NULL));
	}
	int count = 0;
	for (int key = 0; key < KEYS; key++)
		count += present[key];
	CHECK(map.used == count);
	limn_map_clear(&map);
	CHECK(!limn_map_get(&map, 1));
	limn_map_destroy(&map);
}

TEST(hash_changes_with_any_bit_and_with_the_length) {
	unsigned char bytes[541] = {0}; /* blocks, then words, then the rest */
	uint64_t plain = limn_hash(0, bytes, sizeof bytes);
	CHECK(plain != limn_hash(0, bytes, sizeof bytes - 1));
	for (size_t bit = 0; bit < 8 * sizeof bytes; bit++) {
		bytes[bit / 8] = (unsigned char)(1 << bit % 8);
		CHECK(limn_hash(0, bytes, sizeof bytes) != plain);
		CHECK(bit / 8 >= 21 || limn_hash(0, bytes, 21) != limn_hash(0, (char[21]){0}, 21));
		bytes[bit / 8] = 0;
	}
}
