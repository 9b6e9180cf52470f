/* The core tests' harness. TEST(name) { ... } registers itself; a failed CHECK ends that test. */
#pragma once

#include <math.h>
#include <stdint.h>

void check_register(const char *name, void (*run)(void));
_Noreturn void check_fail(const char *file, int line, const char *condition);

/* Seeded anew before each test, so that a test draws the same numbers alone and in the suite. */
uint32_t random_below(uint32_t limit);
float random_between(float low, float high);

#define TEST(name)                                                                                 \
	static void name(void);                                                                        \
	__attribute__((constructor)) static void register_##name(void) {                               \
		check_register(#name, name);                                                               \
	}                                                                                              \
	static void name(void)

#define CHECK(condition) ((condition) ? (void)0 : check_fail(__FILE__, __LINE__, #condition))
#define CHECK_NEAR(a, b, tolerance) CHECK(fabs((double)(a) - (double)(b)) <= (tolerance))
