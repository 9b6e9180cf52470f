/* Sources that the engine draws many times over: MultiMesh and particles. */
#include "source/batch.h"
#include "source/readers.h"

/* The instances to copy from a multimesh. */
typedef struct Instances {
	const float *buffer;
	int64_t count;
	const LimnFilter *filter;
	bool in_place; /* a shader reads INSTANCE_ID, so each must keep its index */
	bool for_hull;
} Instances;

static bool is_mirrored(const float *copy, bool is_2d) {
	LimnTransform t = limn_copy_transform(copy, is_2d);
	return limn_transform_is_mirrored(&t);
}

/* For a shader that reads INSTANCE_ID: copies of no size stand in for those left out. */
static void pad_copies(LimnBatch *batch, const LimnDrawable *drawable, const float *beside,
                       int64_t count) {
	const float nothing[20] = {
	    [3] = beside[3], [7] = beside[7], [11] = drawable->copies.is_2d ? 0 : beside[11]};
	for (int64_t i = batch->count; i < count; i++)
		limn_batch_add(batch, drawable, nothing);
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
 * then cover it. So those are a batch of their own, with the mirror moved into its transform. */
static void fill_batch(LimnBatch *batch, const LimnDrawable *drawable, const Instances *instances,
                       bool mirrored) {
	const LimnFilter *filter = instances->filter;
	bool in_place = instances->in_place, from_list = filter->on && !in_place;
	if (in_place && !mark_chosen(filter, instances->count))
		return;
	int stride = limn_copies_stride(&drawable->copies);
	for (int i = 0; i < (from_list ? filter->items.count : instances->count); i++) {
		int64_t index = from_list ? filter->items.items[i].x : i;
		if (index < 0 || index >= instances->count ||
		    (in_place && !limn_scratch.chosen.items[index]))
			continue;
		float copy[20];
		memcpy(copy, instances->buffer + index * stride, (size_t)stride * sizeof(float));
		if (instances->for_hull && is_mirrored(copy, drawable->copies.is_2d) != mirrored) {
			batch->left_some = true;
			continue;
		}
		for (int column = 0; mirrored && column < 4; column++)
			copy[column] *= -1;
		if (in_place)
			pad_copies(batch, drawable, copy, index);
		limn_batch_add(batch, drawable, copy);
	}
}

static void mirror(LimnDrawable *drawable) {
	for (int row = 0; row < 3; row++)
		drawable->transform.rows[row].x *= -1;
	LimnAabb *aabb = &drawable->culling.custom_aabb;
	aabb->position.x = -aabb->position.x - aabb->size.x;
}

/* 0 with a filter, since a few instances are quicker to copy than all are to hash. */
static uint64_t origin_of(const LimnDrawable *drawable, const Instances *instances) {
	if (instances->filter->on)
		return 0;
	const LimnCopies *layout = &drawable->copies;
	uint64_t rest[] = {drawable->mesh->watched.serial, layout->is_2d,       layout->has_colors,
	                   layout->has_custom_data,        instances->in_place, instances->for_hull};
	return limn_hash(limn_hash(0, rest, sizeof rest), instances->buffer,
	                 (size_t)instances->count * (size_t)limn_copies_stride(layout) * sizeof(float));
}

/* Hands over copies of the multimesh that is the drawable's base. The drawable has their layout and
 * mesh, and the scratch list has its looks. shown: how many are drawn, or -1 for all. */
static void copy_instances(LimnDrawable *drawable, const LimnReading *reading,
                           const LimnFilter *filter, int64_t shown) {
	LimnBatches *batches = limn_batches_of(reading->source);
	if (!batches || !limn_batches_resize(batches, 2))
		return;
	/* Asking for one instance makes the server keep the buffer, which it would else read back. */
	if (!drawable->copies.is_2d)
		gd_RenderingServer_multimesh_instance_get_transform(drawable->base, 0);
	GdPacked buffer = gd_RenderingServer_multimesh_get_buffer(drawable->base);
	int64_t count = gd_PackedFloat32Array_size(&buffer) / limn_copies_stride(&drawable->copies);
	Instances instances = {.buffer = gd.packed_float32_array_operator_index_const(&buffer, 0),
	                       .count = shown < 0 || shown > count ? count : shown,
	                       .filter = filter,
	                       .for_hull = reading->for_hull};
	LIMN_EACH(look, limn_scratch.looks)
		instances.in_place |= look->recipe && look->recipe->source.reads_instance_id;
	uint64_t origin = origin_of(drawable, &instances);
	for (int mirrored = 0; mirrored <= batches->all.items[0].left_some; mirrored++) {
		LimnBatch *batch = &batches->all.items[mirrored];
		if (limn_batch_restart(batch, origin))
			fill_batch(batch, drawable, &instances, mirrored);
		if (mirrored) {
			mirror(drawable);
			limn_scratch.looks.count = 0;
			limn_source_add_looks(drawable->node, limn_object(drawable->mesh->watched.resource));
		}
		limn_batch_lend(batch, drawable);
		limn_source_finish(drawable, reading);
	}
	gd_PackedFloat32Array_destroy(&buffer);
}

/* An instance of a multimesh or of particles takes one material in place of all their own. */
static bool takes_one_material(const LimnReading *reading) {
	return !reading->filters[LIMN_FILTER_SURFACES].on && limn_source_looks_are_alike();
}

void limn_read_multimesh(LimnDrawable *drawable, const LimnReading *reading) {
	GdObject *multimesh = gd_MultiMeshInstance3D_get_multimesh(drawable->node);
	GdObject *mesh = multimesh ? gd_MultiMesh_get_mesh(multimesh) : NULL;
	drawable->mesh = limn_mesh_of(mesh);
	if (!drawable->mesh)
		return;
	const LimnFilter *instances = &reading->filters[LIMN_FILTER_INSTANCES];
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
	if (!reading->for_hull && !instances->on && takes_one_material(reading)) {
		/* The server does not measure an edited mesh again, and takes a user's guess as it is. */
		drawable->loose = drawable->mesh->watched.revised ||
		                  limn_length(gd_MultiMesh_get_custom_aabb(multimesh).size) > 0;
		drawable->box = limn_box_from_aabb(gd_RenderingServer_multimesh_get_aabb(drawable->base));
		limn_source_finish(drawable, reading);
		return;
	}
	drawable->copies = (LimnCopies){
	    .is_2d = gd_MultiMesh_get_transform_format(multimesh) == GD_MultiMesh_TRANSFORM_2D,
	    .has_colors = gd_MultiMesh_is_using_colors(multimesh),
	    .has_custom_data = gd_MultiMesh_is_using_custom_data(multimesh)};
	copy_instances(drawable, reading, instances, shown);
}

static void finish_particles(LimnDrawable *drawable, const LimnReading *reading, LimnAabb bounds) {
	drawable->instanced = true;
	drawable->box = limn_box_from_aabb(bounds);
	limn_source_finish(drawable, reading);
}

/* CPU particles write their buffer on frame_pre_draw too, maybe later than this. So their callback
 * is run now, and does nothing the second time. It has no name in a release build, unlike any that
 * a script connects. */
static void write_buffer_now(GdObject *particles) {
	GdArray connections = limn_connections_to(particles, GD_NAME(frame_pre_draw));
	for (int64_t i = 0; i < gd_Array_size(&connections); i++) {
		GdVariant callable = limn_variant_entry(limn_array_at(&connections, i), GD_NAME(callable));
		GdVariant result = {0};
		char name[64];
		limn_variant_describe(name, sizeof name, &callable);
		if (!*name || !strcmp(name, "CPUParticles3D::_update_render_thread"))
			result = limn_variant_call(&callable, GD_NAME(call), NULL);
		gd.variant_destroy(&result);
		gd.variant_destroy(&callable);
	}
	gd_Array_destroy(&connections);
}

void limn_read_cpu_particles(LimnDrawable *drawable, const LimnReading *reading) {
	GdObject *node = drawable->node, *resource = gd_CPUParticles3D_get_mesh(node);
	LimnMesh *mesh = limn_mesh_of(resource);
	if (!mesh)
		return;
	limn_source_add_looks(node, resource);
	/* Until its first emission, the server counts a buffer that was never written. */
	drawable->idle = !gd_CPUParticles3D_is_emitting(node) && !gd_Node_is_processing_internal(node);
	if (!drawable->idle)
		write_buffer_now(node);
	if (takes_one_material(reading)) {
		/* The server measures the particles, unless they have bounds that the user guessed. */
		drawable->loose = limn_length(gd_CPUParticles3D_get_visibility_aabb(node).size) > 0;
		drawable->copy_box = mesh->box;
		finish_particles(drawable, reading, gd_RenderingServer_multimesh_get_aabb(drawable->base));
		return;
	}
	drawable->mesh = mesh;
	drawable->copies = (LimnCopies){.has_colors = true, .has_custom_data = true};
	copy_instances(drawable, reading, &(LimnFilter){0},
	               gd_RenderingServer_multimesh_get_visible_instances(drawable->base));
}

/* They move after this has run, so their bounds are only a hint. */
void limn_read_gpu_particles(LimnDrawable *drawable, const LimnReading *reading) {
	GdObject *node = drawable->node;
	for (int64_t i = 0, count = gd_GPUParticles3D_get_draw_passes(node); i < count; i++)
		limn_source_add_looks(node, gd_GPUParticles3D_get_draw_pass_mesh(node, i));
	drawable->loose = true;
	drawable->idle = gd_RenderingServer_particles_is_inactive(drawable->base);
	finish_particles(drawable, reading, gd_GPUParticles3D_get_visibility_aabb(node));
}
