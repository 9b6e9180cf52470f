#include "editor/warnings.h"

#include "scene/tracker.h"

#include <stdarg.h>
#include <stdio.h>

enum { NAME_SIZE = 256 };

/* Properties are read afresh here, since drawing skips disabled outlines and idle frames. */
typedef struct Review {
	LimnOutline *outline;
	GdObject *self, *scene, *target;
	LimnIds excluded;
	GdPacked *strings;
	uint64_t key;
} Review;

__attribute__((format(printf, 2, 3))) static void warn(Review *review, const char *format, ...) {
	char text[2 * NAME_SIZE];
	va_list arguments;
	va_start(arguments, format);
	(void)vsnprintf(text, sizeof text, format, arguments);
	va_end(arguments);
	review->key = limn_hash(review->key, text, strlen(text));
	if (review->strings) {
		GdString string = limn_string(text);
		gd_PackedStringArray_push_back(review->strings, &string);
		gd_String_destroy(&string);
	}
}

static const char *name_of(char out[NAME_SIZE], GdObject *node) {
	GdVariant name = gd_Object_get(node, GD_NAME(name));
	limn_variant_describe(out, NAME_SIZE, &name);
	gd.variant_destroy(&name);
	return out;
}

/* An empty path is a row just added in the inspector, and no fault. */
static GdObject *follow(Review *review, const GdVariant *value, const char *label) {
	if (!gd.variant_booleanize(value))
		return NULL;
	GdObject *node = limn_node_at(review->self, value);
	if (!node) {
		char text[NAME_SIZE];
		limn_variant_describe(text, sizeof text, value);
		warn(review,
		     "%s has the path \"%s\", which leads to no node.\nPick the node again, or clear the "
		     "path.",
		     label, text);
	}
	return node;
}

static void review_paths(Review *review) {
	GdVariant *values = review->outline->instance.values;
	/* The root of a scene gets its parent where that scene is placed. */
	if (gd.variant_booleanize(&values[LIMN_OUTLINE_TARGET]))
		review->target = follow(review, &values[LIMN_OUTLINE_TARGET], "Target");
	else if (review->self != review->scene)
		review->target = gd_Node_get_parent(review->self);

	const GdArray *paths = limn_variant_contents(&values[LIMN_OUTLINE_EXCLUDE], GD_TYPE(ARRAY));
	for (int64_t i = 0; i < gd_Array_size(paths); i++) {
		GdId id = limn_id(follow(review, limn_array_at(paths, i), "Exclude"));
		(void)LIMN_PUSH(review->excluded, id);
	}
	paths = limn_variant_contents(&values[LIMN_OUTLINE_CAMERAS], GD_TYPE(ARRAY));
	for (int64_t i = 0; i < gd_Array_size(paths); i++) {
		GdObject *node = follow(review, limn_array_at(paths, i), "Cameras");
		char name[NAME_SIZE];
		if (node && !GD_IS(node, Camera3D))
			warn(
			    review,
			    "Cameras has \"%s\", which is not a Camera3D.\nPick a camera, or remove the entry.",
			    name_of(name, node));
	}
}

static void review_geometry(Review *review) {
	LimnParts parts = {0};
	limn_parts_collect(&parts, review->target, &review->excluded, true);
	bool any = false;
	LIMN_EACH(part, parts)
		any = any || part->source.kind != LIMN_SOURCE_MESH ||
		      gd_MeshInstance3D_get_mesh(limn_object(part->source.node));
	limn_parts_destroy(&parts);
	char name[NAME_SIZE];
	if (!any)
		warn(review,
		     "\"%s\" has no geometry to outline%s.\nMake this node a child of a mesh or a model, "
		     "or set Target to one.",
		     name_of(name, review->target),
		     review->excluded.count ? " beyond what is in Exclude" : "");
}

static void review_hull(Review *review) {
	LimnParts parts = {0};
	limn_parts_collect(&parts, review->target, &review->excluded, false);
	LIMN_EACH(part, parts) {
		if (part->source.kind != LIMN_SOURCE_SPRITE && part->source.kind != LIMN_SOURCE_LABEL)
			continue;
		char name[NAME_SIZE];
		warn(review,
		     "\"%s\" is flat, so the Hull technique cannot outline it.\nSet the style's Technique "
		     "to Screen, or add that node to Exclude.",
		     name_of(name, limn_object(part->source.node)));
		break;
	}
	limn_parts_destroy(&parts);
}

static bool glows(GdObject *environment) {
	return environment && gd_Environment_is_glow_enabled(environment);
}

static bool any_node_glows(GdObject *node) {
	bool found =
	    (GD_IS(node, Camera3D) && glows(gd_Camera3D_get_environment(node))) ||
	    (GD_IS(node, WorldEnvironment) && glows(gd_WorldEnvironment_get_environment(node)));
	for (int64_t i = gd_Node_get_child_count(node, false) - 1; i >= 0 && !found; i--)
		found = any_node_glows(gd_Node_get_child(node, i, false));
	return found;
}

static bool is_main_scene(GdObject *scene) {
	GdString name = limn_string("application/run/main_scene"),
	         own = gd_Node_get_scene_file_path(scene);
	GdVariant setting = gd_ProjectSettings_get_setting(&name, &(GdVariant){0});
	GdString path_or_uid = gd_String_unbox(&setting),
	         path = gd_ResourceUID_ensure_path(&path_or_uid);
	bool same = !gd_String_is_empty(&own) && !gd_String_casecmp_to(&own, &path);
	gd_String_destroy(&path);
	gd_String_destroy(&path_or_uid);
	gd.variant_destroy(&setting);
	gd_String_destroy(&own);
	gd_String_destroy(&name);
	return same;
}

/* Any scene but the main one may be meant for a level that glows. There the world's environment
 * counts, which is the editor's preview if the scene has none. */
static bool scene_glows(GdObject *scene) {
	GdObject *world = gd_Viewport_find_world_3d(gd_Node_get_viewport(scene));
	return any_node_glows(scene) || (world && glows(gd_World3D_get_fallback_environment(world))) ||
	       (world && glows(gd_World3D_get_environment(world)) && !is_main_scene(scene));
}

static void review_glow(Review *review) {
	static int64_t searched_frame = -1; /* one search serves all the scene's outlines */
	static bool found;
	if (LIMN_CHANGED(searched_frame, gd_Engine_get_process_frames()))
		found = scene_glows(review->scene);
	if (!found)
		warn(review,
		     "The style's Outline Energy is above 1, but glow is off, so the line will not bloom.\n"
		     "Enable Glow in a WorldEnvironment, or lower the energy to 1.");
}

/* style: NULL for the default one, which has nothing to warn of. */
static double style_number(GdObject *style, const GdStringName *property) {
	GdVariant value = style ? gd_Object_get(style, property) : (GdVariant){0}, number = {0};
	return limn_variant_convert(&number, &value, GD_TYPE(FLOAT)) ? gd_float_unbox(&number) : 0;
}

void limn_warnings_list(LimnInstance *instance, GdPacked *out_strings) {
	if (instance->type != &limn_outline_class || !gd_Node_is_part_of_edited_scene(instance->object))
		return;
	Review review = {.outline = (LimnOutline *)instance,
	                 .self = instance->object,
	                 .scene =
	                     gd_SceneTree_get_edited_scene_root(gd_Node_get_tree(instance->object)),
	                 .strings = out_strings};
	GdObject *style = limn_variant_object(&instance->values[LIMN_OUTLINE_STYLE]);
	review_paths(&review);
	if (review.target)
		review_geometry(&review);
	if (review.target && style_number(style, GD_NAME(technique)) == 1)
		review_hull(&review);
	if (style_number(style, GD_NAME(outline_energy)) > 1)
		review_glow(&review);
	LIMN_FREE(review.excluded);
	review.outline->warnings_key = review.key;
}

static void check(LimnOutline *outline) {
	uint64_t known = outline->warnings_key;
	limn_warnings_list(&outline->instance, NULL);
	if (outline->warnings_key != known)
		gd_Node_update_configuration_warnings(outline->instance.object);
}

void limn_warnings_check(void) {
	limn_tracker_each(check);
}
