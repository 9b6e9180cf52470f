/* Preloaded into the engine by `make sanitize`. It loads the library that LIMN_LIBRARY names in
 * place of the add-on's, and clears RTLD_DEEPBIND, which AddressSanitizer refuses. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

void *dlopen(const char *file, int mode) {
	void *(*next)(const char *, int) = (void *(*)(const char *, int))dlsym(RTLD_NEXT, "dlopen");
	const char *library = getenv("LIMN_LIBRARY");
	return next(library && file && strstr(file, "/liblimn.") ? library : file,
	            mode & ~RTLD_DEEPBIND);
}
