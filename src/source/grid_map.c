/* A GridMap: a drawable for each item, with a copy in each of its cells. */
#include "source/batch.h"
#include "source/readers.h"

/* A GridMap reports no edit. The quickest way to see one is in the data that it would save. */
static uint64_t hash_of_cells(GdObject *grid_map) {
	GdVariant data = gd_Object_get(grid_map, GD_NAME(data));
	GdVariant cells = limn_variant_entry(&data, GD_NAME(cells));
	uint64_t hash = 0;
	if (gd.variant_get_type(&cells) == GD_TYPE(PACKED_INT32_ARRAY)) {
		const GdPacked *words = limn_variant_contents(&cells, GD_TYPE(PACKED_INT32_ARRAY));
		hash = limn_hash(0, gd.packed_int32_array_operator_index_const(words, 0),
		                 (size_t)gd_PackedInt32Array_size(words) * sizeof(int32_t));
	}
	gd.variant_destroy(&cells);
	gd.variant_destroy(&data);
	return hash;
}

static bool add_cell(LimnBatches *batches, GdObject *grid_map, GdVec3i place) {
	LimnGridCell cell = {(int32_t)gd_GridMap_get_cell_item(grid_map, place), place};
	return cell.item != GD_GridMap_INVALID_CELL_ITEM && LIMN_PUSH(batches->cells, cell);
}

static void list_cells(LimnBatches *batches, GdObject *grid_map, const LimnFilter *filter) {
	const int limit = 1 << 20; /* the engine reports an error for a cell beyond this */
	batches->cells.count = 0;
	for (int i = 0; i < filter->items.count; i++) {
		GdVec3i at = filter->items.items[i];
		if (limn_maxi(at.x, limn_maxi(at.y, at.z)) < limit &&
		    limn_mini(at.x, limn_mini(at.y, at.z)) > -limit)
			filter->found.items[i] |= add_cell(batches, grid_map, at);
	}
	if (!filter->on) {
		GdArray used = gd_GridMap_get_used_cells(grid_map);
		for (int64_t i = 0, count = gd_Array_size(&used); i < count; i++)
			add_cell(batches, grid_map, gd_Vector3i_unbox(limn_array_at(&used, i)));
		gd_Array_destroy(&used);
	}
}

static int by_item(const void *a, const void *b) {
	const LimnGridCell *first = a, *second = b;
	return first->item != second->item ? (first->item < second->item ? -1 : 1)
	                                   : memcmp(&first->place, &second->place, sizeof(GdVec3i));
}

/* Gives each item a batch. */
static void group_cells(LimnBatches *batches) {
	const LimnGridCell *cells = batches->cells.items;
	int count = 0, cell_count = batches->cells.count;
	if (cell_count)
		qsort(batches->cells.items, (size_t)cell_count, sizeof *cells, by_item);
	for (int end = 1; end <= cell_count; end++)
		if ((end == cell_count || cells[end].item != cells[end - 1].item) &&
		    limn_batches_resize(batches, limn_maxi(count + 1, batches->all.count)))
			batches->all.items[count++].cells_end = end;
	limn_batches_resize(batches, count);
}

/* With the cells, all that the copies of an item are made from. It has no padding. */
typedef struct Placing {
	uint64_t mesh; /* its serial */
	LimnTransform cell_from_mesh;
	LimnVec3 samples[2]; /* two cells' places, which tell their size and centring */
	double scale;
} Placing;

static void add_cell_copy(LimnBatch *batch, const LimnDrawable *drawable, GdObject *grid_map,
                          GdVec3i place, const Placing *placing) {
	GdBasis turn = gd_GridMap_get_cell_item_basis(grid_map, place);
	LimnTransform cell = {.origin = gd_GridMap_map_to_local(grid_map, place)};
	for (int i = 0; i < 3; i++)
		cell.rows[i] = limn_scale(turn.rows[i], (float)placing->scale);
	LimnTransform t = limn_transform_multiply(&cell, &placing->cell_from_mesh);
	limn_batch_add(batch, drawable,
	               (const float[]){t.rows[0].x, t.rows[0].y, t.rows[0].z, t.origin.x, t.rows[1].x,
	                               t.rows[1].y, t.rows[1].z, t.origin.y, t.rows[2].x, t.rows[2].y,
	                               t.rows[2].z, t.origin.z});
}

/* A bake, as for a lightmap, leaves out the items' own transforms. */
static bool is_baked(GdObject *grid_map) {
	GdVariant meshes = gd_Object_get(grid_map, GD_NAME(baked_meshes));
	bool baked = gd.variant_booleanize(&meshes);
	gd.variant_destroy(&meshes);
	return baked;
}

/* items: the library's. NULL for an item that is not drawn. */
static GdObject *mesh_of_item(GdObject *library, const GdPacked *items, int64_t item) {
	return gd_PackedInt32Array_has(items, item) &&
	               gd_MeshLibrary_get_item_mesh_cast_shadow(library, item) !=
	                   GD_RenderingServer_SHADOW_CASTING_SETTING_SHADOWS_ONLY
	           ? gd_MeshLibrary_get_item_mesh(library, item)
	           : NULL;
}

void limn_read_grid_map(GdObject *grid_map, LimnDrawable *drawable, const LimnReading *reading) {
	GdObject *library = gd_GridMap_get_mesh_library(grid_map);
	LimnBatches *batches = limn_batches_of(reading->source);
	if (!library || !batches)
		return;
	const LimnFilter *filter = &reading->filters[LIMN_FILTER_CELLS];
	uint64_t origin = filter->on ? 0 : hash_of_cells(grid_map); /* a few are quicker to read */
	if (LIMN_CHANGED(batches->cells_origin, origin) || !origin) {
		list_cells(batches, grid_map, filter);
		group_cells(batches);
	}
	Placing placing = {.samples = {gd_GridMap_map_to_local(grid_map, (GdVec3i){0, 0, 0}),
	                               gd_GridMap_map_to_local(grid_map, (GdVec3i){1, 1, 1})},
	                   .scale = gd_GridMap_get_cell_scale(grid_map)};
	bool baked = is_baked(grid_map);
	GdPacked items = gd_MeshLibrary_get_item_list(library);
	const LimnGridCell *cells = batches->cells.items;
	LIMN_EACH(batch, batches->all) {
		int first = batch == batches->all.items ? 0 : batch[-1].cells_end;
		GdObject *mesh = mesh_of_item(library, &items, cells[first].item);
		drawable->mesh = limn_mesh_of(mesh);
		if (!drawable->mesh)
			continue;
		placing.mesh = drawable->mesh->watched.serial;
		placing.cell_from_mesh =
		    baked ? LIMN_IDENTITY
		          : gd_MeshLibrary_get_item_mesh_transform(library, cells[first].item);
		if (limn_batch_restart(batch, origin ? limn_hash(origin, &placing, sizeof placing) : 0))
			for (int i = first; i < batch->cells_end; i++)
				add_cell_copy(batch, drawable, grid_map, cells[i].place, &placing);
		limn_batch_lend(batch, drawable);
		limn_scratch.looks.count = 0;
		limn_source_add_looks(NULL, mesh);
		limn_source_finish(drawable, reading);
	}
	gd_PackedInt32Array_destroy(&items);
}
