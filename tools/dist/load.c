/* Loads the library that its argument names, and calls the entry point as the engine does. */
#include <gdextension_interface.h>
#include <stdio.h>
#include <windows.h>

static void unused(void) {
}

static GDExtensionInterfaceFunctionPtr find(const char *name) {
	(void)name;
	return unused;
}

int main(int argc, char **argv) {
	HMODULE library = argc > 1 ? LoadLibraryA(argv[1]) : NULL;
	FARPROC entry = library ? GetProcAddress(library, "limn_init") : NULL;
	if (!entry) {
		printf("no entry point: error %lu\n", GetLastError());
		return 1;
	}
	GDExtensionInitialization result = {0};
	if (!((GDExtensionInitializationFunction)(void (*)(void))entry)(find, NULL, &result) ||
	    result.minimum_initialization_level != GDEXTENSION_INITIALIZATION_SCENE)
		return 1;
	result.initialize(result.userdata, GDEXTENSION_INITIALIZATION_CORE); /* does nothing yet */
	return !FreeLibrary(library);
}
