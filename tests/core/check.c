#include "check.h"

#include "core/array.h"

#include <setjmp.h>
#include <stdio.h>
#include <string.h>

typedef struct Test {
	const char *name;
	void (*run)(void);
} Test;

static LIMN_ARRAY(Test) tests;
static jmp_buf on_failure;
static uint64_t random_state;

void check_register(const char *name, void (*run)(void)) {
	if (!LIMN_PUSH(tests, (Test){name, run}))
		abort();
}

void check_fail(const char *file, int line, const char *condition) {
	printf("%s:%d: %s\n", file, line, condition);
	longjmp(on_failure, 1);
}

uint32_t random_below(uint32_t limit) {
	random_state = random_state * 6364136223846793005U + 1442695040888963407U;
	return (uint32_t)(((random_state >> 32) * limit) >> 32);
}

float random_between(float low, float high) {
	return low + (high - low) * (float)random_below(1U << 24) / (float)(1U << 24);
}

static bool passes(const Test *test) {
	random_state = 1;
	if (setjmp(on_failure))
		return false;
	test->run();
	return true;
}

/* An argument selects the tests whose names contain it. */
int main(int argc, char **argv) {
	int failed = 0;
	LIMN_EACH(test, tests) {
		if (argc > 1 && !strstr(test->name, argv[1]))
			continue;
		bool passed = passes(test);
		printf("%s %s\n", passed ? "PASS" : "FAIL", test->name);
		failed += !passed;
	}
	LIMN_FREE(tests);
	return failed > 0;
}
