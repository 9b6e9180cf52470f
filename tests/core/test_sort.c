#include "core/sort.h"

#include "check.h"

typedef struct Item {
	int id;
	float key;
	short rest;
} Item;

TEST(sort_orders_any_floats_and_keeps_equal_ones_in_order) {
	Item items[] = {{0, 2, 0}, {1, -1, 1},    {2, 1e30F, 2},      {3, 2, 3},
	                {4, 0, 4}, {5, -7.5F, 5}, {6, 2.0000002F, 6}, {7, 1e-30F, 7}};
	const int order[] = {5, 1, 4, 7, 0, 3, 6, 2};
	LimnSortRoom room = {0};
	CHECK(limn_sort(&room, NULL, 0, sizeof(Item), offsetof(Item, key)));
	CHECK(limn_sort(&room, items, LIMN_COUNT_OF(items), sizeof(Item), offsetof(Item, key)));
	for (int i = 0; i < LIMN_COUNT_OF(items); i++)
		CHECK(items[i].id == order[i] && items[i].rest == order[i]);
	LIMN_FREE(room);
}
