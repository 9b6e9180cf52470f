/* The library's entry point. */
#include "editor/editor.h"
#include "scene/tracker.h"
#include "shaders.h"

static void initialize(void *data, GDExtensionInitializationLevel level) {
	(void)data;
	if (level == GDEXTENSION_INITIALIZATION_EDITOR)
		limn_editor_start();
	if (level != GDEXTENSION_INITIALIZATION_SCENE)
		return;
	gd_start();
	limn_inflate(limn_shaders, sizeof limn_shaders, limn_shaders_deflated,
	             sizeof limn_shaders_deflated);
	limn_hull_passes_register();
	limn_class_register(&limn_outline_style_class);
	limn_class_register(&limn_outline_class);
}

static void deinitialize(void *data, GDExtensionInitializationLevel level) {
	(void)data;
	if (level == GDEXTENSION_INITIALIZATION_EDITOR)
		limn_editor_stop();
	if (level != GDEXTENSION_INITIALIZATION_SCENE)
		return;
	limn_tracker_shut_down();
	limn_class_unregister(&limn_outline_class);
	limn_class_unregister(&limn_outline_style_class);
	gd_stop();
}

/* A DLL that marks no symbol for export exports them all. */
#ifdef _WIN32
#define EXPORT __declspec(dllexport)
#else
#define EXPORT __attribute__((visibility("default")))
#endif

EXPORT GDExtensionBool limn_init(GDExtensionInterfaceGetProcAddress find,
                                 GDExtensionClassLibraryPtr library,
                                 GDExtensionInitialization *initialization) {
	limn_library = library;
	*initialization = (GDExtensionInitialization){GDEXTENSION_INITIALIZATION_SCENE, NULL,
	                                              initialize, deinitialize};
	return gd_load(find);
}
