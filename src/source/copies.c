/* Sources that draw a mesh many times: MultiMesh, GridMap and particles. */
#include "source/readers.h"

/* Adds one to the scratch buffer, in the layout that the drawable's copies state. */
static void add_copy(LimnDrawable *drawable, const float *copy) {
	LimnCopies *copies = &drawable->copies;
	int stride = limn_copies_stride(copies);
	if (!LIMN_RESERVE(limn_scratch.floats, (copies->count + 1LL) * stride))
		return;
	memcpy(limn_scratch.floats.items + (ptrdiff_t)copies->count * stride, copy,
	       (size_t)stride * sizeof(float));
	LimnTransform transform = limn_copy_transform(copy, copies->is_2d);
	LimnBox box = limn_box_transformed(drawable->mesh->box, &transform);
	drawable->box = copies->count++ ? limn_box_union(drawable->box, box) : box;
	copies->buffer = limn_scratch.floats.items;
}

static bool is_mirrored(const float *copy, bool is_2d) {
	LimnTransform t = limn_copy_transform(copy, is_2d);
	return limn_dot(t.rows[0], limn_cross(t.rows[1], t.rows[2])) < 0;
}

/* For a shader that reads INSTANCE_ID: copies of no size stand in for those left out. */
static void pad_copies(LimnDrawable *drawable, const float *beside, int64_t count) {
	const float nothing[20] = {
	    [3] = beside[3], [7] = beside[7], [11] = drawable->copies.is_2d ? 0 : beside[11]};
	for (int64_t i = drawable->copies.count; i < count; i++)
		add_copy(drawable, nothing);
}

/* Fills the scratch list of chosen instances. Returns false if memory runs out. */
static bool mark_chosen(const LimnFilter *filter, int64_t count) {
	if (!LIMN_RESIZE(limn_scratch.chosen, count))
		return false;
	LIMN_EACH(chosen, limn_scratch.chosen)
		*chosen = !filter->on;
	LIMN_EACH(item, filter->items)
		if (item->x >= 0 && item->x < count)
			limn_scratch.chosen.items[item->x] = true;
	return true;
}

/* The engine turns faces round for a mirrored node but not for a mirrored copy, whose hull would
 * then cover it. So those are a drawable of their own, with the mirror moved into its transform.
 * Returns whether there are copies of the other kind. */
static bool copy_instances(LimnDrawable drawable, const GdPacked *buffer, int64_t shown,
                           bool mirrored, const LimnReading *reading) {
	const LimnFilter *filter = &reading->filters[LIMN_FILTER_INSTANCES];
	bool in_place = false, others = false;
	LIMN_EACH(look, limn_scratch.looks)
		in_place |= look->recipe && look->recipe->source.reads_instance_id;
	if (in_place && !mark_chosen(filter, shown))
		return false;
	bool from_list = filter->on && !in_place;
	int stride = limn_copies_stride(&drawable.copies);
	for (int i = 0; i < (from_list ? filter->items.count : shown); i++) {
		int64_t index = from_list ? filter->items.items[i].x : i;
		if (index < 0 || index >= shown || (in_place && !limn_scratch.chosen.items[index]))
			continue;
		float copy[20];
		memcpy(copy, gd.packed_float32_array_operator_index_const(buffer, index * stride),
		       (size_t)stride * sizeof(float));
		if (reading->for_hull && is_mirrored(copy, drawable.copies.is_2d) != mirrored) {
			others = true;
			continue;
		}
		for (int column = 0; mirrored && column < 4; column++)
			copy[column] *= -1;
		pad_copies(&drawable, copy, in_place ? index : 0);
		add_copy(&drawable, copy);
	}
	for (int row = 0; mirrored && row < 3; row++)
		drawable.transform.rows[row].x *= -1;
	if (mirrored)
		drawable.culling.custom_aabb.position.x =
		    -drawable.culling.custom_aabb.position.x - drawable.culling.custom_aabb.size.x;
	limn_source_finish(&drawable, reading);
	return others;
}

void limn_read_multimesh(LimnDrawable *drawable, const LimnReading *reading) {
	GdObject *multimesh = gd_MultiMeshInstance3D_get_multimesh(drawable->node);
	GdObject *mesh = multimesh ? gd_MultiMesh_get_mesh(multimesh) : NULL;
	drawable->mesh = limn_mesh_of(mesh);
	if (!drawable->mesh)
		return;
	const LimnFilter *filters = reading->filters, *instances = &filters[LIMN_FILTER_INSTANCES];
	int64_t count = gd_MultiMesh_get_instance_count(multimesh);
	for (int i = 0; i < instances->items.count; i++)
		instances->found.items[i] |=
		    instances->items.items[i].x >= 0 && instances->items.items[i].x < count;
	int64_t shown = gd_MultiMesh_get_visible_instance_count(multimesh);
	if (!shown || !count)
		return;
	limn_source_add_looks(drawable->node, mesh);
	drawable->instanced = true;
	/* The source's own multimesh serves if all of it is drawn, as it is, with one material. */
	if (!reading->for_hull && !instances->on && !filters[LIMN_FILTER_SURFACES].on &&
	    limn_source_looks_are_alike()) {
		drawable->box = limn_box_from_aabb(gd_RenderingServer_multimesh_get_aabb(drawable->base));
		limn_source_finish(drawable, reading);
		return;
	}
	drawable->box = LIMN_EMPTY_BOX;
	drawable->copies = (LimnCopies){
	    .is_2d = gd_MultiMesh_get_transform_format(multimesh) == GD_MultiMesh_TRANSFORM_2D,
	    .has_colors = gd_MultiMesh_is_using_colors(multimesh),
	    .has_custom_data = gd_MultiMesh_is_using_custom_data(multimesh)};
	/* Asking for one instance makes the server keep the buffer, which it would else read back. */
	if (!drawable->copies.is_2d)
		gd_MultiMesh_get_instance_transform(multimesh, 0);
	GdPacked buffer = gd_RenderingServer_multimesh_get_buffer(drawable->base);
	count = gd_PackedFloat32Array_size(&buffer) / limn_copies_stride(&drawable->copies);
	shown = shown < 0 || shown > count ? count : shown;
	if (copy_instances(*drawable, &buffer, shown, false, reading)) {
		limn_scratch.looks.count = 0;
		limn_source_add_looks(drawable->node, mesh);
		copy_instances(*drawable, &buffer, shown, true, reading);
	}
	gd_PackedFloat32Array_destroy(&buffer);
}

/* Particles move after this has run, so their bounds are only a hint. */
static void finish_particles(LimnDrawable *drawable, const LimnReading *reading, LimnAabb bounds) {
	drawable->instanced = drawable->loose = true;
	drawable->box = limn_box_from_aabb(bounds);
	limn_source_finish(drawable, reading);
}

void limn_read_cpu_particles(LimnDrawable *drawable, const LimnReading *reading) {
	limn_source_add_looks(drawable->node, gd_CPUParticles3D_get_mesh(drawable->node));
	finish_particles(drawable, reading, gd_RenderingServer_multimesh_get_aabb(drawable->base));
}

void limn_read_gpu_particles(LimnDrawable *drawable, const LimnReading *reading) {
	GdObject *node = drawable->node;
	for (int64_t i = 0, count = gd_GPUParticles3D_get_draw_passes(node); i < count; i++)
		limn_source_add_looks(node, gd_GPUParticles3D_get_draw_pass_mesh(node, i));
	finish_particles(drawable, reading, gd_GPUParticles3D_get_visibility_aabb(node));
}

static bool add_cell(GdObject *grid_map, GdVec3i place) {
	LimnGridCell cell = {gd_GridMap_get_cell_item(grid_map, place), place};
	return cell.item != GD_GridMap_INVALID_CELL_ITEM && LIMN_PUSH(limn_scratch.cells, cell);
}

static int by_item(const void *a, const void *b) {
	const LimnGridCell *first = a, *second = b;
	return first->item != second->item ? (first->item < second->item ? -1 : 1)
	                                   : memcmp(&first->place, &second->place, sizeof(GdVec3i));
}

static void list_cells(GdObject *grid_map, const LimnFilter *filter) {
	const int limit = 1 << 20; /* the engine reports an error for a cell beyond this */
	limn_scratch.cells.count = 0;
	for (int i = 0; i < filter->items.count; i++) {
		GdVec3i at = filter->items.items[i];
		if (limn_maxi(at.x, limn_maxi(at.y, at.z)) < limit &&
		    limn_mini(at.x, limn_mini(at.y, at.z)) > -limit)
			filter->found.items[i] |= add_cell(grid_map, at);
	}
	if (!filter->on) {
		GdArray used = gd_GridMap_get_used_cells(grid_map);
		for (int64_t i = 0, count = gd_Array_size(&used); i < count; i++)
			add_cell(grid_map, gd_Vector3i_unbox(limn_array_at(&used, i)));
		gd_Array_destroy(&used);
	}
	if (limn_scratch.cells.count)
		qsort(limn_scratch.cells.items, (size_t)limn_scratch.cells.count, sizeof(LimnGridCell),
		      by_item);
}

static void add_cell_copy(LimnDrawable *drawable, GdObject *grid_map, GdVec3i place,
                          const LimnTransform *cell_from_mesh) {
	GdBasis turn = gd_GridMap_get_cell_item_basis(grid_map, place);
	LimnTransform cell = {.origin = gd_GridMap_map_to_local(grid_map, place)};
	float scale = (float)gd_GridMap_get_cell_scale(grid_map);
	for (int i = 0; i < 3; i++)
		cell.rows[i] = limn_scale(turn.rows[i], scale);
	LimnTransform t = limn_transform_multiply(&cell, cell_from_mesh);
	add_copy(drawable, (const float[]){t.rows[0].x, t.rows[0].y, t.rows[0].z, t.origin.x,
	                                   t.rows[1].x, t.rows[1].y, t.rows[1].z, t.origin.y,
	                                   t.rows[2].x, t.rows[2].y, t.rows[2].z, t.origin.z});
}

/* A GridMap reports no edit, so its cells are read on every frame. Each item is one drawable. */
void limn_read_grid_map(GdObject *grid_map, LimnDrawable *drawable, const LimnReading *reading) {
	GdObject *library = gd_GridMap_get_mesh_library(grid_map);
	if (!library)
		return;
	list_cells(grid_map, &reading->filters[LIMN_FILTER_CELLS]);
	GdPacked items = gd_MeshLibrary_get_item_list(library);
	const LimnGridCell *cells = limn_scratch.cells.items;
	for (int first = 0, end = 0; first < limn_scratch.cells.count; first = end) {
		int64_t item = cells[first].item;
		while (end < limn_scratch.cells.count && cells[end].item == item)
			end++;
		GdObject *mesh = gd_PackedInt32Array_has(&items, item) &&
		                         gd_MeshLibrary_get_item_mesh_cast_shadow(library, item) !=
		                             GD_RenderingServer_SHADOW_CASTING_SETTING_SHADOWS_ONLY
		                     ? gd_MeshLibrary_get_item_mesh(library, item)
		                     : NULL;
		LimnDrawable copies = *drawable;
		copies.mesh = limn_mesh_of(mesh);
		if (!copies.mesh)
			continue;
		LimnTransform cell_from_mesh = gd_MeshLibrary_get_item_mesh_transform(library, item);
		for (int i = first; i < end; i++)
			add_cell_copy(&copies, grid_map, cells[i].place, &cell_from_mesh);
		limn_scratch.looks.count = 0;
		limn_source_add_looks(NULL, mesh);
		if (copies.copies.count)
			limn_source_finish(&copies, reading);
	}
	gd_PackedInt32Array_destroy(&items);
}
