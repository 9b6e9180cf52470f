#include "render/search_compute.h"

#include "render/stage.h"
#include "shaders.h"

#include <stdio.h>

/* Up to the public functions at the end, all of this runs on the render thread. */

typedef struct LimnComputeJob {
	int32_t constants[4]; /* the push constants: the view's tag */
	GdRid mask, field;    /* borrowed */
	LimnSearchSizes sizes;
	GdRid depths, buffers[LIMN_PASS_COUNT], uniform_sets[LIMN_PASS_COUNT];
} Job;

typedef struct Resize {
	Job *job;
	LimnSearchSizes sizes;
} Resize;

static GdObject *device;
static GdRid sampler, shaders[LIMN_PASS_COUNT], pipelines[LIMN_PASS_COUNT];

static void device_free(GdRid *rid) {
	if (rid->id)
		gd_RenderingDevice_free_rid(device, *rid);
	*rid = GD_NO_RID;
}

static GdRid shader_create(int pass) {
	char prefix[64];
	(void)snprintf(prefix, sizeof prefix, "#version 450\n#define LIMN_PASS %d\n", pass);
	GdString code = limn_string_joined(prefix, limn_shader_search_compute);
	GdObject *source = limn_object_create(GD_NAME(RDShaderSource));
	gd_RDShaderSource_set_stage_source(source, GD_RenderingDevice_SHADER_STAGE_COMPUTE, &code);
	GdObject *spirv = gd_RenderingDevice_shader_compile_spirv_from_source(device, source, true);
	GdRid shader = gd_RenderingDevice_shader_create_from_spirv(device, spirv, &(GdString){0});
	limn_object_release(spirv);
	limn_object_release(source);
	gd_String_destroy(&code);
	return shader;
}

static void pipelines_create(void) {
	device = gd_RenderingServer_get_rendering_device();
	GdObject *state = limn_object_create(GD_NAME(RDSamplerState));
	sampler = gd_RenderingDevice_sampler_create(device, state);
	limn_object_release(state);
	GdArray no_constants = gd_Array_create();
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++) {
		shaders[pass] = shader_create(pass);
		pipelines[pass] =
		    gd_RenderingDevice_compute_pipeline_create(device, shaders[pass], &no_constants);
	}
	gd_Array_destroy(&no_constants);
}

LIMN_CALLBACK(pipelines_destroy) {
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++) {
		device_free(&pipelines[pass]);
		device_free(&shaders[pass]);
	}
	device_free(&sampler);
}

/* shown_as: the server's texture through which the composite reads it. */
static GdRid image_create(GdRid shown_as, int data_format, LimnVec2i size) {
	GdObject *format = limn_object_create(GD_NAME(RDTextureFormat));
	GdObject *view = limn_object_create(GD_NAME(RDTextureView));
	gd_RDTextureFormat_set_format(format, data_format);
	gd_RDTextureFormat_set_width(format, size.x);
	gd_RDTextureFormat_set_height(format, size.y);
	gd_RDTextureFormat_set_usage_bits(format, GD_RenderingDevice_TEXTURE_USAGE_STORAGE_BIT |
	                                              GD_RenderingDevice_TEXTURE_USAGE_SAMPLING_BIT |
	                                              GD_RenderingDevice_TEXTURE_USAGE_CAN_COPY_TO_BIT);
	GdArray no_data = gd_Array_create();
	GdRid image = gd_RenderingDevice_texture_create(device, format, view, &no_data);
	gd_RenderingServer_texture_replace(shown_as, gd_RenderingServer_texture_rd_create(image, 0));
	gd_Array_destroy(&no_data);
	limn_object_release(view);
	limn_object_release(format);
	return image;
}

static GdRid buffer_create(const Job *job, int pass, int rows) {
	if (pass == LIMN_PASS_FIELD)
		return image_create(job->field, GD_RenderingDevice_DATA_FORMAT_R16G16B16A16_SFLOAT,
		                    (LimnVec2i){1 << LIMN_BUFFER_SHIFT, rows});
	return gd_RenderingDevice_storage_buffer_create(
	    device, (rows << LIMN_BUFFER_SHIFT) * (pass == LIMN_PASS_WORDS ? 4LL : 8LL), &(GdPacked){0},
	    0, 0);
}

/* Before the frame is drawn, so that the composite's material is updated in time. */
LIMN_CALLBACK(job_resize) {
	Resize *resize = data;
	Job *job = resize->job;
	if (!sampler.id)
		pipelines_create();
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++) {
		if (resize->sizes.capacity[pass] == job->sizes.capacity[pass])
			continue;
		GdRid old = job->buffers[pass];
		job->buffers[pass] = buffer_create(job, pass, resize->sizes.capacity[pass]);
		device_free(&old);
	}
	if (LIMN_CHANGED(job->sizes.atlas_px, resize->sizes.atlas_px)) {
		GdRid old = job->depths;
		job->depths =
		    image_create(job->mask, GD_RenderingDevice_DATA_FORMAT_R32_SFLOAT, job->sizes.atlas_px);
		device_free(&old);
	}
	job->sizes = resize->sizes;
	free(resize);
}

LIMN_CALLBACK(job_destroy) {
	Job *job = data;
	for (int pass = 0; pass < LIMN_PASS_COUNT; pass++)
		device_free(&job->buffers[pass]);
	device_free(&job->depths);
	free(job);
}

static GdRid uniform_set_create(const Job *job, int pass, GdRid mask) {
	/* In the order of search_compute.glsl's bindings. */
	const struct {
		int type;
		GdRid resource;
	} bindings[] = {
	    {GD_RenderingDevice_UNIFORM_TYPE_SAMPLER_WITH_TEXTURE,
	     gd_RenderingServer_texture_get_rd_texture(limn_stage.records_texture, false)},
	    {GD_RenderingDevice_UNIFORM_TYPE_SAMPLER_WITH_TEXTURE, mask},
	    {GD_RenderingDevice_UNIFORM_TYPE_STORAGE_BUFFER, job->buffers[LIMN_PASS_WORDS]},
	    {GD_RenderingDevice_UNIFORM_TYPE_STORAGE_BUFFER, job->buffers[LIMN_PASS_ROWS]},
	    {GD_RenderingDevice_UNIFORM_TYPE_IMAGE, job->buffers[LIMN_PASS_FIELD]},
	    {GD_RenderingDevice_UNIFORM_TYPE_IMAGE, job->depths},
	};
	GdArray uniforms = gd_Array_create();
	for (int i = 0; i < LIMN_COUNT_OF(bindings); i++) {
		GdObject *uniform = limn_object_create(GD_NAME(RDUniform));
		gd_RDUniform_set_binding(uniform, i);
		gd_RDUniform_set_uniform_type(uniform, bindings[i].type);
		if (bindings[i].type == GD_RenderingDevice_UNIFORM_TYPE_SAMPLER_WITH_TEXTURE)
			gd_RDUniform_add_id(uniform, sampler);
		gd_RDUniform_add_id(uniform, bindings[i].resource);
		limn_array_add(&uniforms, gd_Object_box(uniform));
		limn_object_release(uniform);
	}
	GdRid set = gd_RenderingDevice_uniform_set_create(device, &uniforms, shaders[pass], 0);
	gd_Array_destroy(&uniforms);
	return set;
}

/* The device frees a set along with any of its resources, and only so do these change. */
static void renew_uniform_set(Job *job, int pass, GdObject *render_data) {
	if (job->uniform_sets[pass].id &&
	    gd_RenderingDevice_uniform_set_is_valid(device, job->uniform_sets[pass]))
		return;
	GdObject *buffers = gd_RenderData_get_render_scene_buffers(render_data);
	job->uniform_sets[pass] =
	    uniform_set_create(job, pass, gd_RenderSceneBuffersRD_get_color_layer(buffers, 0, false));
}

LIMN_CALLBACK(job_dispatch) {
	Job *job = data;
	if (!job->depths.id)
		return;
	gd_RenderingDevice_buffer_clear(device, job->buffers[LIMN_PASS_WORDS], 0,
	                                (job->sizes.used[LIMN_PASS_WORDS] << LIMN_BUFFER_SHIFT) * 4LL);
	gd_RenderingDevice_texture_clear(device, job->depths, (LimnColor){.r = LIMN_UNCOVERED}, 0, 1, 0,
	                                 1);
	GdPacked constants = limn_packed_bytes(job->constants, sizeof job->constants);
	for (int pass = 0; pass < LIMN_PASS_COUNT && job->buffers[pass].id; pass++) {
		renew_uniform_set(job, pass, limn_variant_object(arguments[1]));
		int64_t list = gd_RenderingDevice_compute_list_begin(device);
		gd_RenderingDevice_compute_list_bind_compute_pipeline(device, list, pipelines[pass]);
		gd_RenderingDevice_compute_list_bind_uniform_set(device, list, job->uniform_sets[pass], 0);
		gd_RenderingDevice_compute_list_set_push_constant(device, list, &constants,
		                                                  sizeof job->constants);
		gd_RenderingDevice_compute_list_dispatch(
		    device, list, (1 << LIMN_BUFFER_SHIFT) / LIMN_CHUNK, job->sizes.used[pass], 1);
		gd_RenderingDevice_compute_list_end(device);
	}
	gd_PackedByteArray_destroy(&constants);
}

LimnComputeSearch limn_compute_search_create(GdRid mask_camera, int tag) {
	Job *job = limn_calloc(1, sizeof *job);
	if (!job)
		return (LimnComputeSearch){0};
	LimnComputeSearch search = {.compositor = gd_RenderingServer_compositor_create(),
	                            .effect = gd_RenderingServer_compositor_effect_create(),
	                            .mask = gd_RenderingServer_texture_2d_placeholder_create(),
	                            .field = gd_RenderingServer_texture_2d_placeholder_create(),
	                            .job = job};
	*job = (Job){.constants = {tag}, .mask = search.mask, .field = search.field};

	GdCallable dispatch = limn_callable(job_dispatch, job);
	gd_RenderingServer_compositor_effect_set_callback(
	    search.effect, GD_RenderingServer_COMPOSITOR_EFFECT_CALLBACK_TYPE_POST_TRANSPARENT,
	    &dispatch);
	gd_Callable_destroy(&dispatch);
	GdArray effects = gd_Array_create();
	limn_array_add(&effects, gd_RID_box(search.effect));
	gd_RenderingServer_compositor_set_compositor_effects(search.compositor, &effects);
	gd_Array_destroy(&effects);
	gd_RenderingServer_camera_set_compositor(mask_camera, search.compositor);
	return search;
}

void limn_compute_search_destroy(LimnComputeSearch *search) {
	limn_rid_destroy(&search->compositor);
	limn_rid_destroy(&search->effect);
	limn_rid_destroy(&search->mask);
	limn_rid_destroy(&search->field);
	if (search->job)
		limn_on_render_thread(job_destroy, search->job);
	*search = (LimnComputeSearch){0};
}

void limn_compute_search_run(LimnComputeSearch *search, LimnSearchSizes sizes) {
	if (!search->job || !memcmp(&search->sizes, &sizes, sizeof sizes))
		return;
	Resize *resize = limn_calloc(1, sizeof *resize);
	if (!resize)
		return;
	search->sizes = sizes;
	*resize = (Resize){search->job, sizes};
	limn_on_render_thread(job_resize, resize);
}

void limn_compute_search_shut_down(void) {
	limn_on_render_thread(pipelines_destroy, NULL);
}
