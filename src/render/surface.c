#include "render/surface.h"

#include <stdio.h>

/* The items of a packed array in a Variant, borrowed from that. */
typedef struct Items {
	char *bytes;
	int64_t count;
	size_t item_size;
} Items;

static Items items_of(GdVariant *variant) {
	GDExtensionVariantType type = gd.variant_get_type(variant);
	if (type < GD_TYPE(PACKED_BYTE_ARRAY))
		return (Items){0};
	GdVariant size = limn_variant_call(variant, GD_NAME(size), NULL);
	int64_t count = gd_int_unbox(&size);
	void *array = limn_variant_contents(variant, type);
	switch (count ? type : GD_TYPE(NIL)) {
	case GD_TYPE(PACKED_BYTE_ARRAY):
		return (Items){(char *)gd.packed_byte_array_operator_index(array, 0), count, 1};
	case GD_TYPE(PACKED_INT32_ARRAY):
		return (Items){(char *)gd.packed_int32_array_operator_index(array, 0), count, 4};
	case GD_TYPE(PACKED_FLOAT32_ARRAY):
		return (Items){(char *)gd.packed_float32_array_operator_index(array, 0), count, 4};
	case GD_TYPE(PACKED_VECTOR2_ARRAY):
		return (Items){gd.packed_vector2_array_operator_index(array, 0), count, sizeof(LimnVec2)};
	case GD_TYPE(PACKED_VECTOR3_ARRAY):
		return (Items){gd.packed_vector3_array_operator_index(array, 0), count, sizeof(LimnVec3)};
	case GD_TYPE(PACKED_COLOR_ARRAY):
		return (Items){gd.packed_color_array_operator_index(array, 0), count, sizeof(LimnColor)};
	default:
		return (Items){0};
	}
}

static Items slot_items(const GdArray *arrays, int slot) {
	return gd_Array_size(arrays) > slot ? items_of(limn_array_at(arrays, slot)) : (Items){0};
}

/* Replaces `variant` by a packed array of `count` items. Its bytes are NULL if memory runs out. */
static Items replace_with_packed(GdVariant *variant, GDExtensionVariantType type, int64_t count) {
	gd.variant_destroy(variant);
	gd.variant_construct(type, variant, NULL, 0, &(GDExtensionCallError){0});
	GdVariant size = gd_int_box(count);
	limn_variant_call(variant, GD_NAME(resize), &size);
	return items_of(variant);
}

/* The server keeps indices in 16 bits where they fit. */
static void read_level(LimnSurface *surface, const GdVariant *lod) {
	GdVariant error = limn_variant_entry(lod, GD_NAME(edge_length)),
	          data = limn_variant_entry(lod, GD_NAME(index_data));
	Items bytes = items_of(&data);
	bool narrow = surface->skin.vertex_count <= 1 << 16;
	LimnSurfaceLevel level = {.error = (float)gd_float_unbox(&error)};
	if (LIMN_RESIZE(level.indices, bytes.count / (narrow ? 2 : 4)))
		for (int i = 0; i < level.indices.count; i++)
			level.indices.items[i] =
			    narrow ? ((uint16_t *)bytes.bytes)[i] : ((int32_t *)bytes.bytes)[i];
	if (!level.indices.count || !LIMN_PUSH(surface->levels, level))
		LIMN_FREE(level.indices);
	gd.variant_destroy(&data);
}

static void read_levels(LimnSurface *surface, const GdVariant *raw) {
	GdVariant lods = limn_variant_entry(raw, GD_NAME(lods));
	if (gd.variant_get_type(&lods) == GD_TYPE(ARRAY) &&
	    surface->primitive == GD_Mesh_PRIMITIVE_TRIANGLES) {
		const GdArray *list = limn_variant_contents(&lods, GD_TYPE(ARRAY));
		for (int i = 0; i < gd_Array_size(list); i++)
			read_level(surface, limn_array_at(list, i));
	}
	gd.variant_destroy(&lods);
}

LimnSurface limn_surface_create(GdRid mesh, int index) {
	GdDictionary stored = gd_RenderingServer_mesh_get_surface(mesh, index);
	GdVariant raw = gd_Dictionary_box(&stored);
	gd_Dictionary_destroy(&stored);
	LimnSurface surface = {.arrays = gd_RenderingServer_mesh_surface_get_arrays(mesh, index),
	                       .shapes =
	                           gd_RenderingServer_mesh_surface_get_blend_shape_arrays(mesh, index),
	                       .primitive = limn_variant_int_entry(&raw, GD_NAME(primitive)),
	                       .format = limn_variant_int_entry(&raw, GD_NAME(format)),
	                       .blend_shape_mode = gd_RenderingServer_mesh_get_blend_shape_mode(mesh)};

	Items positions = slot_items(&surface.arrays, GD_Mesh_ARRAY_VERTEX);
	Items bones = slot_items(&surface.arrays, GD_Mesh_ARRAY_BONES);
	Items weights = slot_items(&surface.arrays, GD_Mesh_ARRAY_WEIGHTS);
	if (positions.item_size == sizeof(LimnVec3))
		surface.skin = (LimnSkinView){
		    .positions = (const LimnVec3 *)positions.bytes,
		    .bones = bones.count == weights.count ? (const int32_t *)bones.bytes : NULL,
		    .weights = (const float *)weights.bytes,
		    .vertex_count = (int)positions.count,
		    .influences = (int)(bones.count / positions.count)};
	read_levels(&surface, &raw);
	gd.variant_destroy(&raw);
	return surface;
}

LimnRange limn_surfaces_uv_range(GdRid mesh, int surface_count) {
	LimnRange all = {0};
	for (int i = 0; i < surface_count; i++) {
		GdArray arrays = gd_RenderingServer_mesh_surface_get_arrays(mesh, i);
		Items uvs = slot_items(&arrays, GD_Mesh_ARRAY_TEX_UV);
		LimnRange own = limn_range_of((const float *)uvs.bytes, 2 * (int)uvs.count);
		all = (LimnRange){limn_min(own.low, all.low), limn_max(own.high, all.high)};
		gd_Array_destroy(&arrays);
	}
	return all;
}

void limn_surface_destroy(LimnSurface *surface) {
	gd_Array_destroy(&surface->arrays);
	gd_Array_destroy(&surface->shapes);
	LIMN_FREE(surface->unrolled);
	LIMN_EACH(level, surface->levels)
		LIMN_FREE(level->indices);
	LIMN_FREE(surface->levels);
	*surface = (LimnSurface){0};
}

LimnMeshView limn_surface_triangles(LimnSurface *surface) {
	Items indices = slot_items(&surface->arrays, GD_Mesh_ARRAY_INDEX);
	LimnMeshView view = {surface->skin.positions, (const int32_t *)indices.bytes,
	                     surface->skin.vertex_count, (int)indices.count};
	if (surface->primitive == GD_Mesh_PRIMITIVE_TRIANGLES && view.vertex_count)
		return view;
	int triangles = (view.indices ? view.index_count : view.vertex_count) - 2;
	if (surface->primitive != GD_Mesh_PRIMITIVE_TRIANGLE_STRIP || triangles < 1 ||
	    !view.vertex_count || !LIMN_RESIZE(surface->unrolled, 3LL * triangles))
		return (LimnMeshView){0};
	for (int i = 0; i < 3 * triangles; i++) {
		int triangle = i / 3, corner = triangle + (triangle % 2 ? 2 - i % 3 : i % 3);
		surface->unrolled.items[i] = view.indices ? view.indices[corner] : corner;
	}
	view.indices = surface->unrolled.items;
	view.index_count = surface->unrolled.count;
	return view;
}

float limn_surface_coarsen(const LimnSurface *surface, float error, LimnMeshView *view) {
	LIMN_EACH(level, surface->levels) {
		if (level->error > error)
			return level->error;
		view->indices = level->indices.items;
		view->index_count = level->indices.count;
	}
	return INFINITY;
}

bool limn_surface_add_to_bounds(const LimnSurface *surface, LimnPoseBounds *bounds) {
	bool added = limn_pose_bounds_add_surface(bounds, &surface->skin);
	for (int i = 0; added && i < gd_Array_size(&surface->shapes); i++) {
		GdArray shape = gd_Array_unbox(limn_array_at(&surface->shapes, i));
		Items targets = slot_items(&shape, GD_Mesh_ARRAY_VERTEX);
		if (targets.count == surface->skin.vertex_count)
			added = limn_pose_bounds_add_shape(
			    bounds, i, &surface->skin, (const LimnVec3 *)targets.bytes,
			    surface->blend_shape_mode == GD_Mesh_BLEND_SHAPE_MODE_RELATIVE);
		gd_Array_destroy(&shape);
	}
	return added;
}

/* The packed array gets `count` items, and then `padding` of zeros. */
static bool set_packed(GdVariant *variant, GDExtensionVariantType type, const void *items,
                       int count, int padding) {
	Items target = replace_with_packed(variant, type, (int64_t)count + padding);
	if (target.bytes) {
		memcpy(target.bytes, items, (size_t)count * target.item_size);
		memset(target.bytes + count * target.item_size, 0, (size_t)padding * target.item_size);
	}
	return target.bytes != NULL;
}

/* The surface's own normals, for its shader to read, go where the engine skins and blends them too.
 * One that is just the opposite of the direction tells hull.gdshader of an underside. */
static bool set_tangents(const GdArray *arrays, const LimnHullSurface *shell,
                         const LimnVec3 *directions) {
	const LimnVec3 *normals = (const LimnVec3 *)slot_items(arrays, GD_Mesh_ARRAY_NORMAL).bytes;
	int count = shell->sources.count;
	float *tangents = (float *)replace_with_packed(limn_array_at(arrays, GD_Mesh_ARRAY_TANGENT),
	                                               GD_TYPE(PACKED_FLOAT32_ARRAY), 4LL * count)
	                      .bytes;
	for (int i = 0; tangents && i < count; i++) {
		LimnVec3 normal = normals ? normals[i] : directions[i];
		if (shell->under.items[i])
			normal = limn_scale(directions[i], -1);
		else if (limn_dot(normal, directions[i]) < -0.9995F)
			normal = limn_add(normal, fabsf(normal.x) < 0.7F ? (LimnVec3){0.05F, 0, 0}
			                                                 : (LimnVec3){0, 0.05F, 0});
		((LimnVec4 *)tangents)[i] = (LimnVec4){normal.x, normal.y, normal.z, 1};
	}
	return tangents != NULL;
}

/* Gives the arrays the shell's vertices, with `directions` as their normals. */
static bool copy_vertices(const GdArray *arrays, const LimnHullSurface *shell, int vertex_count,
                          const LimnVec3 *directions) {
	bool copied = true;
	int count = shell->sources.count;
	for (int slot = 0; slot < GD_Mesh_ARRAY_INDEX; slot++) {
		GdVariant *variant = limn_array_at(arrays, slot), old = *variant;
		*variant = (GdVariant){0};
		Items from = items_of(&old);
		if (from.bytes && slot != GD_Mesh_ARRAY_TANGENT) {
			int64_t per_vertex = from.count / vertex_count;
			size_t size = (size_t)per_vertex * from.item_size;
			Items to = replace_with_packed(variant, gd.variant_get_type(&old), per_vertex * count);
			copied &= to.bytes != NULL;
			for (int i = 0; to.bytes && i < count; i++)
				memcpy(to.bytes + i * size, from.bytes + shell->sources.items[i] * size, size);
		}
		gd.variant_destroy(&old);
	}
	return copied && set_tangents(arrays, shell, directions) &&
	       set_packed(limn_array_at(arrays, GD_Mesh_ARRAY_NORMAL), GD_TYPE(PACKED_VECTOR3_ARRAY),
	                  directions, count, 0);
}

/* out_directions: what the blend shape must hold for the shell to follow it. */
static bool bend_shell(LimnVec3 *out_directions, LimnSurface *surface, const GdArray *shape,
                       const LimnHullSurface *shell, const LimnWeld *weld) {
	LimnMeshView view = limn_surface_triangles(surface);
	Items stored = slot_items(shape, GD_Mesh_ARRAY_VERTEX);
	bool relative = surface->blend_shape_mode == GD_Mesh_BLEND_SHAPE_MODE_RELATIVE;
	LimnVec3 *targets = stored.count == view.vertex_count
	                        ? limn_calloc(1, (size_t)stored.count * sizeof *targets)
	                        : NULL;
	for (int i = 0; targets && i < view.vertex_count; i++)
		targets[i] = limn_add(((const LimnVec3 *)stored.bytes)[i],
		                      relative ? view.positions[i] : (LimnVec3){0});
	bool bent = targets && limn_hull_bend(out_directions, shell, &view, weld, targets);
	/* A relative shape adds a unit vector: the one at rest, mirrored in the one wanted. */
	for (int i = 0; bent && relative && i < shell->directions.count; i++) {
		LimnVec3 rest = shell->directions.items[i], wanted = out_directions[i];
		out_directions[i] =
		    limn_sub(limn_scale(wanted, 2 * limn_max(limn_dot(rest, wanted), 0.05F)), rest);
	}
	free(targets);
	return bent;
}

static bool shapes_become_shell(LimnSurface *surface, const LimnHullSurface *shell) {
	LimnWeld weld = {0};
	LimnVec3 *directions = limn_calloc(1, (size_t)shell->directions.count * sizeof *directions);
	bool done =
	    directions && limn_weld_create(&weld, surface->skin.positions, surface->skin.vertex_count);
	for (int i = 0; done && i < gd_Array_size(&surface->shapes); i++) {
		GdArray shape = gd_Array_unbox(limn_array_at(&surface->shapes, i));
		done = bend_shell(directions, surface, &shape, shell, &weld) &&
		       copy_vertices(&shape, shell, surface->skin.vertex_count, directions);
		gd_Array_destroy(&shape);
	}
	limn_weld_destroy(&weld);
	free(directions);
	return done;
}

/* The engine wants no level empty, and each shorter than the finest. Triangles of no area see to
 * that. */
static bool set_indices(const LimnSurface *surface, GdDictionary *out_lods,
                        const LimnHullSurface *shell) {
	int end = shell->indices.count, longest = 0;
	bool done = true;
	for (int i = shell->levels.count - 1; done && i >= 0; i--) {
		const LimnHullLevel *level = &shell->levels.items[i];
		GdVariant error = gd_float_box(level->error), indices = {0};
		int count = end - level->first_index;
		done = set_packed(&indices, GD_TYPE(PACKED_INT32_ARRAY),
		                  shell->indices.items + level->first_index, count, count ? 0 : 3) &&
		       gd_Dictionary_set(out_lods, &error, &indices);
		gd.variant_destroy(&indices);
		longest = limn_maxi(limn_maxi(count, 3), longest);
		end = level->first_index;
	}
	return done && set_packed(limn_array_at(&surface->arrays, GD_Mesh_ARRAY_INDEX),
	                          GD_TYPE(PACKED_INT32_ARRAY), shell->indices.items, end,
	                          limn_maxi(longest + 3 - end, 0));
}

static bool become_shell(LimnSurface *surface, GdDictionary *out_lods,
                         const LimnHullSurface *shell) {
	bool done = shell->indices.count &&
	            (!gd_Array_size(&surface->shapes) || shapes_become_shell(surface, shell)) &&
	            copy_vertices(&surface->arrays, shell, surface->skin.vertex_count,
	                          shell->directions.items) &&
	            set_indices(surface, out_lods, shell);
	surface->skin = (LimnSkinView){0};
	surface->primitive = GD_Mesh_PRIMITIVE_TRIANGLES;
	return done;
}

static GdObject *mesh_create(const LimnSurface *surface, const GdDictionary *lods) {
	GdObject *mesh = limn_object_create(GD_NAME(ArrayMesh));
	gd_ArrayMesh_set_blend_shape_mode(mesh, surface->blend_shape_mode);
	for (int64_t i = gd_Array_size(&surface->shapes); i > 0; i--) {
		char number[24];
		(void)snprintf(number, sizeof number, "%d", (int)i);
		GdStringName name = limn_name(number);
		gd_ArrayMesh_add_blend_shape(mesh, &name);
		gd_StringName_destroy(&name);
	}
	const int64_t custom_formats = ((1 << 4 * GD_Mesh_ARRAY_FORMAT_CUSTOM_BITS) - 1)
	                               << GD_Mesh_ARRAY_FORMAT_CUSTOM_BASE;
	gd_ArrayMesh_add_surface_from_arrays(
	    mesh, surface->primitive, &surface->arrays, &surface->shapes, lods,
	    surface->format & (custom_formats | GD_Mesh_ARRAY_FLAG_USE_8_BONE_WEIGHTS));
	return mesh;
}

GdObject *limn_surface_to_mesh(LimnSurface *surface, const LimnHullSurface *shell) {
	GdDictionary lods = gd_Dictionary_create();
	bool drawn = surface->skin.vertex_count && (!shell || become_shell(surface, &lods, shell));
	GdObject *mesh = drawn ? mesh_create(surface, &lods) : NULL;
	gd_Dictionary_destroy(&lods);
	return mesh;
}
