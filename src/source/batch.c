#include "source/batch.h"

LimnBatches *limn_batches_of(LimnSource *source) {
	if (!source->batches)
		source->batches = limn_calloc(1, sizeof(LimnBatches));
	return source->batches;
}

bool limn_batches_resize(LimnBatches *batches, int count) {
	for (; batches->all.count > count; batches->all.count--)
		free(batches->all.items[batches->all.count - 1].floats.items);
	while (batches->all.count < count)
		if (!LIMN_PUSH(batches->all, (LimnBatch){0}))
			return false;
	return true;
}

void limn_batches_destroy(LimnBatches *batches) {
	if (!batches)
		return;
	limn_batches_resize(batches, 0);
	LIMN_FREE(batches->all);
	LIMN_FREE(batches->cells);
	free(batches);
}

bool limn_batch_restart(LimnBatch *batch, uint64_t origin) {
	if (!LIMN_CHANGED(batch->origin, origin) && origin)
		return false;
	batch->hash = 0;
	batch->reach = 0;
	batch->floats.count = batch->count = 0;
	batch->box = LIMN_EMPTY_BOX;
	batch->left_some = false;
	return true;
}

void limn_batch_add(LimnBatch *batch, const LimnDrawable *drawable, const float *copy) {
	int stride = limn_copies_stride(&drawable->copies);
	if (!LIMN_RESERVE(batch->floats, (long long)batch->floats.count + stride))
		return;
	memcpy(batch->floats.items + batch->floats.count, copy, (size_t)stride * sizeof(float));
	batch->floats.count += stride;
	batch->count++;
	LimnTransform transform = limn_copy_transform(copy, drawable->copies.is_2d);
	LimnBox box = limn_box_transformed(drawable->mesh->box, &transform);
	LimnBox around = {limn_sub(box.low, transform.origin), limn_sub(box.high, transform.origin)};
	batch->box = limn_box_union(batch->box, box);
	batch->reach = limn_max(limn_box_radius(around), batch->reach);
}

void limn_batch_lend(LimnBatch *batch, LimnDrawable *drawable) {
	if (!batch->hash)
		batch->hash =
		    limn_hash(0, batch->floats.items, (size_t)batch->floats.count * sizeof(float));
	drawable->copies.buffer = batch->floats.items;
	drawable->copies.hash = batch->hash;
	drawable->copies.count = batch->count;
	drawable->copies.reach = batch->reach;
	drawable->box = batch->box;
	drawable->copy_box = drawable->mesh->box;
}
