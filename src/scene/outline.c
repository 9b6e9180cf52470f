#include "scene/outline.h"

#include "engine/method.h"
#include "engine/property.h"
#include "render/stage.h"
#include "scene/tracker.h"

/* Saved scenes leave defaults out, so no default here may change. */
static const LimnProperty properties[LIMN_OUTLINE_PROPERTY_COUNT] = {
    [LIMN_OUTLINE_ENABLED] = {"enabled", LIMN_TYPE(BOOL), .initial = {true}},
    [LIMN_OUTLINE_STYLE] = {"style", LIMN_RESOURCE("OutlineStyle")},
    [LIMN_OUTLINE_STRENGTH] = {"strength", LIMN_RANGE("0,1,0.01", 1, 0, 1)},
    [LIMN_OUTLINE_PRIORITY] = {"priority", LIMN_TYPE(INT)},
    [LIMN_OUTLINE_TARGET] = {"target", LIMN_TYPE(NODE_PATH)},
    [LIMN_OUTLINE_EXCLUDE] = {"exclude", LIMN_LIST("22:"), .group = "Filters"},
    [LIMN_OUTLINE_SURFACES] = {"surfaces", LIMN_LIST("2:")},
    [LIMN_OUTLINE_INSTANCES] = {"instances", LIMN_LIST("2:")},
    [LIMN_OUTLINE_CELLS] = {"cells", LIMN_LIST("10:")},
    [LIMN_OUTLINE_CAMERAS] = {"cameras", LIMN_LIST("22:")},
};

/* Borrowed. Scripts can edit these in place, so they are read on every frame. */
static void *stored(LimnOutline *outline, int property) {
	return limn_variant_contents(&outline->instance.values[property], properties[property].type);
}

static GdObject *node_at(LimnOutline *outline, int property, const GdVariant *value) {
	GdObject *self = outline->instance.object, *node = NULL;
	GdVariant path = {0};
	if (limn_variant_convert(&path, value, GDEXTENSION_VARIANT_TYPE_NODE_PATH))
		node = gd_Node_get_node_or_null(
		    self, limn_variant_contents(&path, GDEXTENSION_VARIANT_TYPE_NODE_PATH));
	/* Nodes come and go in a game, and an empty path is a row just added in the inspector. */
	if (node) {
		outline->once_found |= 1U << property;
	} else if (!(outline->once_found & 1U << property) && gd.variant_booleanize(value)) {
		char text[128];
		limn_variant_describe(text, sizeof text, value);
		limn_property_report(&outline->instance, property, self,
		                     "has \"%s\", which is the path of no node.", text);
	}
	gd.variant_destroy(&path);
	return node;
}

/* Returns whether the nodes changed. */
static bool resolve_paths(LimnIds *ids, LimnOutline *outline, int property) {
	const GdArray *paths = stored(outline, property);
	int64_t count = gd_Array_size(paths);
	bool changed = count != ids->count;
	if (!LIMN_RESIZE(*ids, count))
		return false;
	for (int i = 0; i < count; i++) {
		GdId id = limn_id(node_at(outline, property, limn_array_at(paths, i)));
		changed = changed || id != ids->items[i];
		ids->items[i] = id;
	}
	return changed;
}

static void read_filter(LimnOutline *outline, LimnFilterKind kind) {
	LimnFilter *filter = &outline->filters[kind];
	int property = LIMN_OUTLINE_SURFACES + (int)kind;
	const GdArray *items = stored(outline, property);
	int64_t count = gd_Array_size(items);
	filter->on = count > 0;
	filter->items.count = 0;
	if (!count || !LIMN_RESIZE(filter->found, count))
		return;
	memset(filter->found.items, 0, (size_t)count);
	bool cells = kind == LIMN_FILTER_CELLS;
	for (int i = 0; i < count; i++) {
		GdVariant item = {0};
		if (!limn_variant_convert(&item, limn_array_at(items, i),
		                          cells ? GDEXTENSION_VARIANT_TYPE_VECTOR3I
		                                : GDEXTENSION_VARIANT_TYPE_INT))
			limn_property_report(&outline->instance, property, outline->instance.object,
			                     "has an item that is no %s; it is ignored.",
			                     cells ? "Vector3i" : "int");
		else if (cells)
			(void)LIMN_PUSH(filter->items, gd_Vector3i_unbox(&item));
		else
			(void)LIMN_PUSH(
			    filter->items,
			    (GdVec3i){
			        .x = (int32_t)fmax(fmin((double)gd_int_unbox(&item), INT32_MAX), INT32_MIN)});
	}
}

void limn_outline_report_stale_filters(LimnOutline *outline) {
	if (limn_memory_ran_out) /* the source that has the item may be missing */
		return;
	for (int kind = 0; kind < LIMN_FILTER_COUNT; kind++) {
		const LimnFilter *filter = &outline->filters[kind];
		for (int i = 0; i < filter->items.count; i++) {
			GdVec3i item = filter->items.items[i];
			if (filter->found.items[i])
				continue;
			LimnInstance *self = &outline->instance;
			if (kind == LIMN_FILTER_CELLS)
				limn_property_report(
				    self, LIMN_OUTLINE_CELLS, self->object,
				    "has (%d, %d, %d), where the target has no cell; it is ignored.", item.x,
				    item.y, item.z);
			else
				limn_property_report(self, LIMN_OUTLINE_SURFACES + kind, self->object,
				                     "has the index %d, which the target lacks; it is ignored.",
				                     item.x);
		}
	}
}

void limn_outline_refresh(LimnOutline *outline, bool even_disabled) {
	GdObject *self = outline->instance.object;
	if (outline->edited) {
		LimnValue values[LIMN_OUTLINE_PROPERTY_COUNT];
		limn_property_read_all(values, &limn_outline_class, &outline->instance, self);
		outline->edited = false;
		outline->restyled = true;
		outline->enabled = values[LIMN_OUTLINE_ENABLED].integer;
		outline->strength = values[LIMN_OUTLINE_STRENGTH].number;
		outline->priority = values[LIMN_OUTLINE_PRIORITY].integer;
		outline->has_target_path = !gd_NodePath_is_empty(stored(outline, LIMN_OUTLINE_TARGET));
	}
	outline->target = NULL;
	if (!outline->enabled && !even_disabled)
		return;

	LimnOutlineStyle *style = outline->style_resource;
	if (LIMN_CHANGED(outline->style_version, style ? style->version : 0) || outline->restyled) {
		outline->style = limn_outline_style_read(style, self);
		outline->restyled = true;
	}
	outline->target =
	    outline->has_target_path
	        ? node_at(outline, LIMN_OUTLINE_TARGET, &outline->instance.values[LIMN_OUTLINE_TARGET])
	        : gd_Node_get_parent(self);
	/* A script can force a frame while a scene is half way into the tree, or out of it. */
	if (outline->target && !gd_Node_is_inside_tree(outline->target))
		outline->target = NULL;
	outline->parts_stale |= resolve_paths(&outline->excluded, outline, LIMN_OUTLINE_EXCLUDE);
	resolve_paths(&outline->cameras, outline, LIMN_OUTLINE_CAMERAS);
	for (int kind = 0; kind < LIMN_FILTER_COUNT; kind++)
		read_filter(outline, kind);
}

static GdVariant fade_to(LimnInstance *self, const LimnMethod *method, const GdVariant *arguments) {
	(void)method;
	LimnOutline *outline = (LimnOutline *)self;
	GdObject *tween = limn_object(outline->fade);
	if (tween)
		gd_Tween_kill(tween);
	tween = gd_Node_create_tween(self->object); /* the tree holds it */
	outline->fade = limn_id(tween);
	if (!tween)
		return (GdVariant){0};
	double seconds = gd_float_unbox(&arguments[1]);
	if (!(seconds > 0)) {
		seconds = 0;
		gd_Object_set(self->object, GD_NAME(strength), &arguments[0]);
	}
	GdString text = limn_string("strength");
	GdNodePath path;
	gd.variant_get_ptr_constructor(GDEXTENSION_VARIANT_TYPE_NODE_PATH, 2)(&path,
	                                                                      (const void *[]){&text});
	gd_Tween_tween_property(tween, self->object, &path, &arguments[0], seconds);
	gd_NodePath_destroy(&path);
	gd_String_destroy(&text);
	return gd_Object_box(tween);
}

static GdVariant prewarm(LimnInstance *self, const LimnMethod *method, const GdVariant *arguments) {
	(void)self, (void)method, (void)arguments;
	limn_tracker_prewarm();
	return (GdVariant){0};
}

static const LimnMethod methods[] = {
    {"fade_to", .arguments = {{"strength", LIMN_TYPE(FLOAT)}, {"seconds", LIMN_TYPE(FLOAT)}},
     .result = {LIMN_TYPE(OBJECT), .hint_string = "Tween"}, .run = fade_to},
    {"prewarm", .is_static = true, .run = prewarm},
};

static void created(LimnInstance *instance) {
	LimnOutline *outline = (LimnOutline *)instance;
	outline->shape = -1;
	outline->edited = true;
}

static void changed(LimnInstance *instance, int property) {
	LimnOutline *outline = (LimnOutline *)instance;
	outline->edited = true;
	outline->once_found &= ~(1U << property);
	if (property == LIMN_OUTLINE_STYLE)
		outline->style_resource = (LimnOutlineStyle *)limn_class_instance(
		    &limn_outline_style_class, limn_variant_object(&instance->values[property]));
	limn_stage_request_redraw();
}

static void notified(LimnInstance *instance, int what) {
	if (what == GD_Node_NOTIFICATION_ENTER_TREE ||
	    (what == GD_Object_NOTIFICATION_EXTENSION_RELOADED &&
	     gd_Node_is_inside_tree(instance->object)))
		limn_tracker_add((LimnOutline *)instance);
	else if (what == GD_Node_NOTIFICATION_EXIT_TREE)
		limn_tracker_remove((LimnOutline *)instance);
}

static void destroyed(LimnInstance *instance) {
	LimnOutline *outline = (LimnOutline *)instance;
	limn_tracker_remove(outline); /* a hot reload ends it while it is in the tree */
	LIMN_FREE(outline->excluded);
	LIMN_FREE(outline->cameras);
	for (int kind = 0; kind < LIMN_FILTER_COUNT; kind++) {
		LIMN_FREE(outline->filters[kind].items);
		LIMN_FREE(outline->filters[kind].found);
	}
}

const LimnClass limn_outline_class = {.name = "Outline3D",
                                      .parent = "Node",
                                      .instance_size = sizeof(LimnOutline),
                                      .properties = properties,
                                      .property_count = LIMN_OUTLINE_PROPERTY_COUNT,
                                      .methods = methods,
                                      .method_count = LIMN_COUNT_OF(methods),
                                      .accessors =
                                          (LimnMethod[2 * LIMN_OUTLINE_PROPERTY_COUNT]){{0}},
                                      .created = created,
                                      .changed = changed,
                                      .notified = notified,
                                      .destroyed = destroyed};
