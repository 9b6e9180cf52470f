/* The linker's --wrap puts these between the sanitized library and the C library. They count its
 * blocks, since LeakSanitizer cannot tell them from the engine's and the driver's, and they fail on
 * demand: while LIMN_FAIL_ALLOCATION is "first last", the allocations with those numbers fail. They
 * are counted from 1, since the text last changed. */
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses the names.
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void __real_free(void *block);

static atomic_long live_blocks;

static bool fails(void) {
	static char known[64];
	static long count;
	const char *order = getenv("LIMN_FAIL_ALLOCATION");
	if (!order)
		return false;
	if (strcmp(order, known) != 0) {
		(void)snprintf(known, sizeof known, "%s", order);
		count = 0;
	}
	char *rest;
	long first = strtol(known, &rest, 10), last = strtol(rest, NULL, 10);
	if (++count < first || count > last)
		return false;
	setenv("LIMN_ALLOCATION_FAILED", "1", true);
	return true;
}

static void *counted(void *block) {
	live_blocks += block != NULL;
	return block;
}

void *__wrap_malloc(size_t size) {
	return fails() ? NULL : counted(__real_malloc(size));
}

void *__wrap_calloc(size_t count, size_t size) {
	return fails() ? NULL : counted(__real_calloc(count, size));
}

void *__wrap_realloc(void *block, size_t size) {
	if (!block)
		return __wrap_malloc(size);
	return fails() ? NULL : __real_realloc(block, size);
}

void __wrap_free(void *block) {
	live_blocks -= block != NULL;
	__real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier)

__attribute__((destructor)) static void report_leaks(void) {
	if (live_blocks)
		(void)fprintf(stderr, "ERROR: Limn leaked %ld blocks of memory.\n", (long)live_blocks);
}
