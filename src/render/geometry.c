#include "render/geometry.h"

#include "render/device.h"

/* The first `size` bytes of an entry, or all if that is negative. The caller destroys them. */
static GdPacked bytes_in(const GdVariant *dictionary, const GdStringName *name, int64_t size) {
	GdVariant entry = limn_variant_entry(dictionary, name);
	GdPacked bytes = {0};
	if (gd.variant_get_type(&entry) == GD_TYPE(PACKED_BYTE_ARRAY))
		bytes = gd_PackedByteArray_slice(limn_variant_contents(&entry, GD_TYPE(PACKED_BYTE_ARRAY)),
		                                 0, size < 0 ? INT32_MAX : size);
	gd.variant_destroy(&entry);
	return bytes;
}

/* Destroys the bytes. */
static GdRid vertex_buffer_create(GdPacked bytes) {
	GdRid buffer = gd_RenderingDevice_vertex_buffer_create(
	    limn_device, gd_PackedByteArray_size(&bytes), &bytes, 0);
	gd_PackedByteArray_destroy(&bytes);
	return buffer;
}

static void widen_ball(LimnGeometry *geometry, const LimnGeometrySurface *surface,
                       GdPacked *positions, int64_t count) {
	const void *stored = gd.packed_byte_array_operator_index(positions, 0);
	for (int64_t i = 0; i < count; i++) {
		const uint16_t *steps = (const uint16_t *)stored + 4 * i;
		LimnVec3 position =
		    surface->compressed
		        ? limn_transform_point(
		              &surface->mesh_from_stored,
		              limn_scale((LimnVec3){steps[0], steps[1], steps[2]}, 1.0F / UINT16_MAX))
		        : ((const LimnVec3 *)stored)[i];
		geometry->radius =
		    limn_max(limn_length(limn_sub(position, geometry->middle)), geometry->radius);
	}
}

typedef struct Vertices {
	LimnVertexLayout layout;
	int64_t count;
	GdRid array;
} Vertices;

/* raw: the server's dictionary of the surface, or of one of its levels of detail. */
static bool add_level(LimnGeometrySurface *surface, const Vertices *vertices, const GdVariant *raw,
                      float error) {
	if (!LIMN_PUSH(surface->levels, (LimnGeometryLevel){.error = error}))
		return false;
	LimnGeometryLevel *level = &surface->levels.items[surface->levels.count - 1];
	GdPacked bytes = bytes_in(raw, GD_NAME(index_data), -1);
	bool narrow = vertices->count <= 1 << 16;
	int64_t count = gd_PackedByteArray_size(&bytes) / (narrow ? 2 : 4);
	GdRid indices = GD_NO_RID;
	if (count) {
		level->index_buffer = gd_RenderingDevice_index_buffer_create(
		    limn_device, count,
		    narrow ? GD_RenderingDevice_INDEX_BUFFER_FORMAT_UINT16
		           : GD_RenderingDevice_INDEX_BUFFER_FORMAT_UINT32,
		    &bytes, false, 0);
		indices = gd_RenderingDevice_index_array_create(limn_device, level->index_buffer, 0, count);
	}
	gd_PackedByteArray_destroy(&bytes);
	for (int cull = 0; cull < LIMN_COUNT_OF(level->calls); cull++)
		level->calls[cull] =
		    (LimnDrawCall){limn_raster_pipeline(vertices->layout, cull), vertices->array, indices};
	return (count ? count : vertices->count) % 3 == 0;
}

static bool add_levels(LimnGeometrySurface *surface, const Vertices *vertices,
                       const GdVariant *raw) {
	bool added = add_level(surface, vertices, raw, 0);
	GdVariant lods = limn_variant_entry(raw, GD_NAME(lods));
	if (gd.variant_get_type(&lods) == GD_TYPE(ARRAY)) {
		const GdArray *list = limn_variant_contents(&lods, GD_TYPE(ARRAY));
		for (int i = 0; added && i < gd_Array_size(list); i++) {
			GdVariant error = limn_variant_entry(limn_array_at(list, i), GD_NAME(edge_length));
			added =
			    add_level(surface, vertices, limn_array_at(list, i), (float)gd_float_unbox(&error));
		}
	}
	gd.variant_destroy(&lods);
	return added;
}

static LimnTransform stretched_over_bounds(const GdVariant *raw) {
	GdVariant entry = limn_variant_entry(raw, GD_NAME(aabb));
	LimnAabb bounds = gd_AABB_unbox(&entry);
	gd.variant_destroy(&entry);
	return (LimnTransform){{{bounds.size.x, 0, 0}, {0, bounds.size.y, 0}, {0, 0, bounds.size.z}},
	                       bounds.position};
}

static bool add_surface(LimnGeometry *geometry, const GdVariant *raw) {
	if (!LIMN_PUSH(geometry->surfaces, (LimnGeometrySurface){0}))
		return false;
	LimnGeometrySurface *surface = &geometry->surfaces.items[geometry->surfaces.count - 1];
	int64_t format = limn_variant_int_entry(raw, GD_NAME(format));
	bool skinned = format & GD_Mesh_ARRAY_FORMAT_BONES;
	surface->compressed = format & GD_Mesh_ARRAY_FLAG_COMPRESS_ATTRIBUTES;
	if (limn_variant_int_entry(raw, GD_NAME(primitive)) != GD_Mesh_PRIMITIVE_TRIANGLES ||
	    !(format & GD_Mesh_ARRAY_FORMAT_VERTEX) || format & GD_Mesh_ARRAY_FLAG_USE_2D_VERTICES ||
	    (skinned && surface->compressed))
		return false;
	Vertices vertices = {
	    .layout = !skinned ? (surface->compressed ? LIMN_VERTICES_COMPRESSED : LIMN_VERTICES_PLAIN)
	              : format & GD_Mesh_ARRAY_FLAG_USE_8_BONE_WEIGHTS ? LIMN_VERTICES_8_BONES
	                                                               : LIMN_VERTICES_4_BONES,
	    .count = limn_variant_int_entry(raw, GD_NAME(vertex_count))};
	surface->mesh_from_stored = stretched_over_bounds(raw);
	/* The positions come first, and the normals after them all. */
	GdPacked positions =
	    bytes_in(raw, GD_NAME(vertex_data), vertices.count * (surface->compressed ? 8 : 12));
	widen_ball(geometry, surface, &positions, vertices.count);
	surface->positions = vertex_buffer_create(positions);
	if (skinned)
		surface->skin = vertex_buffer_create(bytes_in(raw, GD_NAME(skin_data), -1));

	GdArray buffers = gd_Array_create();
	limn_array_add(&buffers, gd_RID_box(surface->positions));
	limn_array_add(&buffers, gd_RID_box(skinned ? surface->skin : surface->positions));
	vertices.array = gd_RenderingDevice_vertex_array_create(
	    limn_device, vertices.count, limn_raster_vertex_format(vertices.layout), &buffers,
	    &(GdPacked){0});
	gd_Array_destroy(&buffers);
	return add_levels(surface, &vertices, raw);
}

LimnGeometry limn_geometry_create(GdRid mesh, int surface_count, LimnVec3 middle) {
	LimnGeometry geometry = {.middle = middle};
	bool read = true;
	for (int i = 0; read && i < surface_count; i++) {
		GdDictionary stored = gd_RenderingServer_mesh_get_surface(mesh, i);
		GdVariant raw = gd_Dictionary_box(&stored);
		read = add_surface(&geometry, &raw);
		gd.variant_destroy(&raw);
		gd_Dictionary_destroy(&stored);
	}
	if (!read)
		limn_geometry_destroy(&geometry);
	return geometry;
}

void limn_geometry_destroy(LimnGeometry *geometry) {
	LIMN_EACH(surface, geometry->surfaces) {
		LIMN_EACH(level, surface->levels)
			limn_device_free(&level->index_buffer);
		LIMN_FREE(surface->levels);
		limn_device_free(&surface->positions);
		limn_device_free(&surface->skin);
	}
	LIMN_FREE(geometry->surfaces);
}
