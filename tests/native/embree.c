/* Preloaded into the engine by tests/run. Debian's engine hands the system's Embree a misaligned
 * array, with or without Limn, and so crashes in occlusion culling unless Embree keeps to SSE2.
 * An engine with its own copy of Embree never calls this. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT
#include <dlfcn.h>

void *rtcNewDevice(const char *config) {
	(void)config;
	void *(*next)(const char *) = (void *(*)(const char *))dlsym(RTLD_NEXT, "rtcNewDevice");
	return next("threads=1,max_isa=sse2");
}
