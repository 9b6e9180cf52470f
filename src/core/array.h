/* A growable array of any type. A zeroed one is empty, and clearing one keeps its memory, so a
 * steady frame allocates nothing. Growth reports failure and then leaves the array as it was. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

/* Set when limn_calloc or an array's growth fails, on any thread. Whoever recovers clears it. */
extern _Atomic bool limn_memory_ran_out;

/* Use it in place of malloc and calloc. */
void *limn_calloc(size_t count, size_t size);

#define LIMN_ARRAY(Type)                                                                           \
	struct {                                                                                       \
		Type *items;                                                                               \
		int count, capacity;                                                                       \
	}

/* Use the macros below. items_pointer: the address of an array's `items`. */
bool limn_array_grow(void *items_pointer, int *capacity, long long needed, size_t item_size);

#define LIMN_RESERVE(array, needed)                                                                \
	((needed) <= (array).capacity ||                                                               \
	 limn_array_grow(&(array).items, &(array).capacity, (needed), sizeof *(array).items))

/* New items are left uninitialised. */
#define LIMN_RESIZE(array, size) (LIMN_RESERVE(array, size) && ((array).count = (int)(size), true))

#define LIMN_PUSH(array, ...)                                                                      \
	(LIMN_RESERVE(array, (array).count + 1LL) &&                                                   \
	 ((array).items[(array).count] = (__VA_ARGS__), (array).count++, true))

#define LIMN_FREE(array)                                                                           \
	(free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)

/* Declares `item`, a pointer to each element in turn. The array must not grow meanwhile. */
// NOLINTBEGIN(bugprone-macro-parentheses): `item` is the name in a declaration.
#define LIMN_EACH(item, array)                                                                     \
	for (__typeof__(&*(array).items) item = (array).items;                                         \
	     item && item < (array).items + (array).count; item++)
// NOLINTEND(bugprone-macro-parentheses)

#define LIMN_COUNT_OF(fixed_array) ((int)(sizeof(fixed_array) / sizeof *(fixed_array)))

/* Starts loading memory into the processor's cache. Safe on any address. */
static inline void limn_prefetch(const void *address, size_t size) {
	for (size_t at = 0; at < size + 63; at += 64)
		__builtin_prefetch((const void *)((uintptr_t)address + at));
}
