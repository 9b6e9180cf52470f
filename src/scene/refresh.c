#include "scene/refresh.h"

#include "engine/property.h"

/* Borrowed. Scripts can edit these in place, so they are read on every frame. */
static void *stored(LimnOutline *outline, int property) {
	return limn_variant_contents(&outline->instance.values[property],
	                             limn_outline_class.properties[property].type);
}

static GdObject *node_at(LimnOutline *outline, int property, const GdVariant *value) {
	GdObject *self = outline->instance.object, *node = limn_node_at(self, value);
	/* Nodes come and go in a game, and an empty path is a row just added in the inspector. */
	if (node) {
		outline->once_found |= 1U << property;
	} else if (!(outline->once_found & 1U << property) && gd.variant_booleanize(value)) {
		char text[128];
		limn_variant_describe(text, sizeof text, value);
		limn_property_report(&outline->instance, property, self,
		                     "has \"%s\", which is the path of no node.", text);
	}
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
		                          cells ? GD_TYPE(VECTOR3I) : GD_TYPE(INT)))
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

static void find_target(LimnOutline *outline) {
	GdObject *target =
	    outline->has_target_path
	        ? node_at(outline, LIMN_OUTLINE_TARGET, &outline->instance.values[LIMN_OUTLINE_TARGET])
	        : gd_Node_get_parent(outline->instance.object);
	/* A script can force a frame while a scene is half way into the tree, or out of it. */
	outline->target = target && gd_Node_is_inside_tree(target) ? target : NULL;
	outline->target_id = limn_id(outline->target);
	outline->viewport = outline->target ? gd_Node_get_viewport(target) : NULL;
}

static void read_values(LimnOutline *outline) {
	LimnValue values[LIMN_OUTLINE_PROPERTY_COUNT];
	limn_property_read_all(values, &limn_outline_class, &outline->instance,
	                       outline->instance.object);
	outline->edited = false;
	outline->restyled = true;
	outline->enabled = values[LIMN_OUTLINE_ENABLED].integer;
	outline->strength = values[LIMN_OUTLINE_STRENGTH].number;
	outline->priority = values[LIMN_OUTLINE_PRIORITY].integer;
	outline->has_target_path = !gd_NodePath_is_empty(stored(outline, LIMN_OUTLINE_TARGET));
	outline->target = NULL;
}

void limn_outline_refresh(LimnOutline *outline, bool even_disabled) {
	if (outline->edited)
		read_values(outline);
	if (!outline->enabled && !even_disabled) {
		outline->target = NULL;
		return;
	}
	LimnOutlineStyle *style = outline->style_resource;
	if (LIMN_CHANGED(outline->style_version, style ? style->version : 0) || outline->restyled) {
		outline->style = limn_outline_style_read(style, outline->instance.object);
		outline->restyled = true;
	}
	/* A parent stays in the tree, and in its viewport, for as long as its child does. */
	if (!outline->target || outline->has_target_path)
		find_target(outline);
	if (!limn_outline_has_lists(outline))
		return;
	outline->parts_stale |= resolve_paths(&outline->excluded, outline, LIMN_OUTLINE_EXCLUDE);
	resolve_paths(&outline->cameras, outline, LIMN_OUTLINE_CAMERAS);
	for (int kind = 0; kind < LIMN_FILTER_COUNT; kind++)
		read_filter(outline, kind);
}
