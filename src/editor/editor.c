#include "editor/editor.h"

#include "editor/warnings.h"
#include "engine/method.h"
#include "engine/property.h"
#include "reference.h"

/* No signal covers all that a warning rests on, from a renamed node to an Environment's glow. */
#define CHECK_EVERY_SECONDS 0.25

typedef struct Plugin {
	LimnInstance instance;
	double since_check_s;
} Plugin;

static bool started;

/* A path within the add-on, wherever that was put; empty if the .gdextension file was renamed.
 * The library's own path will not do: some platforms load a copy. The caller destroys it. */
static GdString addon_path(const char *relative_path) {
	GdString path = {0}, suffix = limn_string("/limn.gdextension"),
	         relative = limn_string(relative_path);
	GdPacked extensions = gd_GDExtensionManager_get_loaded_extensions();
	for (int64_t i = 0; i < gd_PackedStringArray_size(&extensions); i++) {
		const GdString *extension = gd.packed_string_array_operator_index_const(&extensions, i);
		if (gd_String_ends_with(extension, &suffix)) {
			GdString folder = gd_String_get_base_dir(extension);
			path = gd_String_path_join(&folder, &relative);
			gd_String_destroy(&folder);
			break;
		}
	}
	gd_PackedStringArray_destroy(&extensions);
	gd_String_destroy(&relative);
	gd_String_destroy(&suffix);
	return path;
}

/* The inspector's controls are GDScript. Hosting that script here spares the user a checkbox. */
static void attach_script(GdObject *plugin) {
	GdString path = addon_path("editor/plugin.gd");
	if (gd_ResourceLoader_exists(&path, &(GdString){0})) {
		GdObject *script =
		    gd_ResourceLoader_load(&path, &(GdString){0}, GD_ResourceLoader_CACHE_MODE_REUSE);
		GdVariant boxed = gd_Object_box(script);
		gd_Object_set_script(plugin, &boxed);
		gd.variant_destroy(&boxed);
		limn_object_release(script);
	}
	gd_String_destroy(&path);
}

static void notified(LimnInstance *instance, int what) {
	Plugin *plugin = (Plugin *)instance;
	if (what == GD_Node_NOTIFICATION_ENTER_TREE) {
		attach_script(instance->object);
		gd_Node_set_process(instance->object, true);
	} else if (what == GD_Node_NOTIFICATION_PROCESS) {
		plugin->since_check_s += gd_Node_get_process_delta_time(instance->object);
		if (plugin->since_check_s >= CHECK_EVERY_SECONDS) {
			plugin->since_check_s = 0;
			limn_warnings_check();
		}
	}
}

static const LimnClass plugin_class = {.name = "LimnEditorPlugin",
                                       .parent = "EditorPlugin",
                                       .internal = true,
                                       .instance_size = sizeof(Plugin),
                                       .notified = notified};

static GdVariant is_preset(LimnInstance *self, const LimnMethod *method,
                           const GdVariant *arguments) {
	(void)method, (void)arguments;
	GdString presets = addon_path("styles/"), path = gd_Resource_get_path(self->object);
	bool shipped = !gd_String_is_empty(&presets) && gd_String_begins_with(&path, &presets);
	gd_String_destroy(&path);
	gd_String_destroy(&presets);
	return gd_bool_box(shipped);
}

/* The inspector asks any object that has a method of this name. */
static const LimnMethod read_only = {"_is_read_only", .is_const = true, .result = {LIMN_TYPE(BOOL)},
                                     .run = is_preset};

void limn_editor_start(void) {
	/* A game run from the editor's binary reaches the editor's level too. */
	started = gd_Engine_is_editor_hint();
	if (!started)
		return;
	limn_inflate(reference, sizeof reference, reference_deflated, sizeof reference_deflated);
	for (size_t at = 0; at < sizeof reference && reference[at]; at += strlen(reference + at) + 1)
		gd.editor_help_load_xml_from_utf8_chars(reference + at);
	limn_class_warnings = limn_warnings_list;
	limn_method_register(&limn_outline_style_class, &read_only);
	limn_class_register(&plugin_class);
	gd.editor_add_plugin(GD_NAME(LimnEditorPlugin));
}

void limn_editor_stop(void) {
	if (!LIMN_CHANGED(started, false))
		return;
	gd.editor_remove_plugin(GD_NAME(LimnEditorPlugin));
	limn_class_unregister(&plugin_class);
	limn_class_warnings = NULL;
}
