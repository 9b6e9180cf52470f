#include "render/search_compute.h"

#include "render/device.h"
#include "shaders.h"

#include <stdio.h>

static GdRid shaders[LIMN_PASS_COUNT], pipelines[LIMN_PASS_COUNT];

static void pipelines_create(void) {
	GdArray no_constants = gd_Array_create();
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++) {
		char prefix[32];
		(void)snprintf(prefix, sizeof prefix, "#define LIMN_PASS %d\n", pass);
		shaders[pass] = limn_device_shader_create(prefix, limn_shader_search_compute, true);
		pipelines[pass] =
		    gd_RenderingDevice_compute_pipeline_create(limn_device, shaders[pass], &no_constants);
	}
	gd_Array_destroy(&no_constants);
}

LimnComputeSearch limn_compute_search_create(int tag) {
	if (!shaders[0].id)
		pipelines_create();
	return (LimnComputeSearch){.field = gd_RenderingServer_texture_2d_placeholder_create(),
	                           .tag = tag};
}

void limn_compute_search_destroy(LimnComputeSearch *search) {
	limn_rid_destroy(&search->field);
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
		limn_device_free(&search->buffers[pass]);
	*search = (LimnComputeSearch){0};
}

static void buffer_replace(LimnComputeSearch *search, int pass, int rows) {
	GdRid *buffer = &search->buffers[pass];
	if (pass == LIMN_PASS_FIELD) {
		limn_device_texture_replace(buffer, search->field,
		                            GD_RenderingDevice_DATA_FORMAT_R16G16B16A16_SFLOAT,
		                            (LimnVec2i){1 << LIMN_BUFFER_SHIFT, rows},
		                            GD_RenderingDevice_TEXTURE_USAGE_STORAGE_BIT);
		return;
	}
	limn_device_free(buffer);
	*buffer = gd_RenderingDevice_storage_buffer_create(
	    limn_device, (rows << LIMN_BUFFER_SHIFT) * (pass == LIMN_PASS_WORDS ? 4LL : 8LL),
	    &(GdPacked){0}, 0, 0);
}

void limn_compute_search_resize(LimnComputeSearch *search, LimnSearchSizes sizes) {
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
		if (sizes.capacity[pass] != search->sizes.capacity[pass])
			buffer_replace(search, pass, sizes.capacity[pass]);
	search->sizes = sizes;
}

void limn_compute_search_dispatch(LimnComputeSearch *search, GdRid mask, GdRid proxies) {
	if (LIMN_CHANGED(search->proxies, proxies))
		for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
			limn_device_set_destroy(&search->sets[pass]);
	const GdRid *buffers = search->buffers;
	/* In the order of search_compute.glsl's bindings. */
	const LimnBinding bindings[] = {
	    limn_device_records(),
	    {GD_RenderingDevice_UNIFORM_TYPE_SAMPLER_WITH_TEXTURE, mask},
	    {GD_RenderingDevice_UNIFORM_TYPE_STORAGE_BUFFER, buffers[LIMN_PASS_WORDS]},
	    {GD_RenderingDevice_UNIFORM_TYPE_STORAGE_BUFFER, buffers[LIMN_PASS_ROWS]},
	    {GD_RenderingDevice_UNIFORM_TYPE_IMAGE, buffers[LIMN_PASS_FIELD]},
	    {GD_RenderingDevice_UNIFORM_TYPE_SAMPLER_WITH_TEXTURE, proxies.id ? proxies : mask},
	};
	gd_RenderingDevice_buffer_clear(limn_device, buffers[LIMN_PASS_WORDS], 0,
	                                (search->sizes.used[LIMN_PASS_WORDS] << LIMN_BUFFER_SHIFT) *
	                                    4LL);
	const GdPacked *constants = limn_device_constants(
	    search->tag, search->sizes.capacity[LIMN_PASS_ROWS] << LIMN_BUFFER_SHIFT);
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++) {
		limn_device_set_renew(&search->sets[pass], shaders[pass], bindings,
		                      LIMN_COUNT_OF(bindings));
		int64_t list = gd_RenderingDevice_compute_list_begin(limn_device);
		gd_RenderingDevice_compute_list_bind_compute_pipeline(limn_device, list, pipelines[pass]);
		gd_RenderingDevice_compute_list_bind_uniform_set(limn_device, list, search->sets[pass], 0);
		gd_RenderingDevice_compute_list_set_push_constant(limn_device, list, constants,
		                                                  LIMN_CONSTANTS_SIZE);
		gd_RenderingDevice_compute_list_dispatch(
		    limn_device, list, (1 << LIMN_BUFFER_SHIFT) / LIMN_CHUNK, search->sizes.used[pass], 1);
		gd_RenderingDevice_compute_list_end(limn_device);
	}
}

void limn_compute_search_shut_down(void) {
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
		limn_device_free(&shaders[pass]);
}
