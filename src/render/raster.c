#include "render/raster.h"

#include "render/device.h"
#include "shaders.h"

enum {
	DEPTH_FORMAT = GD_RenderingDevice_DATA_FORMAT_D32_SFLOAT,
	DEPTH_USAGE = GD_RenderingDevice_TEXTURE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT |
	              GD_RenderingDevice_TEXTURE_USAGE_SAMPLING_BIT,
};

static struct {
	GdRid pieces_shader, pieces[LIMN_VERTEX_LAYOUTS][LIMN_CULL_DISABLED + 1];
	GdRid import_shader, import;
} pipelines;

static int bone_quads_of(LimnVertexLayout layout) {
	return layout == LIMN_VERTICES_8_BONES ? 2 : layout == LIMN_VERTICES_4_BONES;
}

static void add_attribute(GdArray *attributes, int format, int binding, int offset, int stride) {
	GdObject *attribute = limn_object_create(GD_NAME(RDVertexAttribute));
	gd_RDVertexAttribute_set_location(attribute, gd_Array_size(attributes));
	gd_RDVertexAttribute_set_format(attribute, format);
	gd_RDVertexAttribute_set_binding(attribute, binding);
	gd_RDVertexAttribute_set_offset(attribute, offset);
	gd_RDVertexAttribute_set_stride(attribute, stride);
	limn_array_add(attributes, gd_Object_box(attribute));
	limn_object_release(attribute);
}

/* A skin holds each vertex's bones and then their weights, in 16 bits. The shader declares eight of
 * each, so those that it will not read repeat the first bytes. */
int64_t limn_raster_vertex_format(LimnVertexLayout layout) {
	const int fractions = GD_RenderingDevice_DATA_FORMAT_R16G16B16A16_UNORM;
	GdArray attributes = gd_Array_create();
	if (layout == LIMN_VERTICES_COMPRESSED)
		add_attribute(&attributes, fractions, 0, 0, 8);
	else
		add_attribute(&attributes, GD_RenderingDevice_DATA_FORMAT_R32G32B32_SFLOAT, 0, 0, 12);
	int quads = bone_quads_of(layout), stride = quads ? 16 * quads : 8;
	for (int quad = 0; quad < 2; quad++) {
		int offset = quad < quads ? 8 * quad : 0;
		add_attribute(&attributes, GD_RenderingDevice_DATA_FORMAT_R16G16B16A16_UINT, 1, offset,
		              stride);
		add_attribute(&attributes, fractions, 1, offset + 8 * quads, stride);
	}
	int64_t format = gd_RenderingDevice_vertex_format_create(limn_device, &attributes);
	gd_Array_destroy(&attributes);
	return format;
}

static int64_t framebuffer_format(void) {
	GdObject *depth = limn_object_create(GD_NAME(RDAttachmentFormat));
	gd_RDAttachmentFormat_set_format(depth, DEPTH_FORMAT);
	gd_RDAttachmentFormat_set_usage_flags(depth, DEPTH_USAGE);
	GdArray attachments = gd_Array_create();
	limn_array_add(&attachments, gd_Object_box(depth));
	int64_t format = gd_RenderingDevice_framebuffer_format_create(limn_device, &attachments, 1);
	gd_Array_destroy(&attachments);
	limn_object_release(depth);
	return format;
}

static GdRid pipeline_create(GdRid shader, int64_t vertex_format, LimnCull cull, int bone_quads) {
	static const int cull_modes[] = {[LIMN_CULL_BACK] = GD_RenderingDevice_POLYGON_CULL_BACK,
	                                 [LIMN_CULL_FRONT] = GD_RenderingDevice_POLYGON_CULL_FRONT,
	                                 [LIMN_CULL_DISABLED] =
	                                     GD_RenderingDevice_POLYGON_CULL_DISABLED};
	GdObject *faces = limn_object_create(GD_NAME(RDPipelineRasterizationState));
	GdObject *depth = limn_object_create(GD_NAME(RDPipelineDepthStencilState));
	GdObject *constant = limn_object_create(GD_NAME(RDPipelineSpecializationConstant));
	gd_RDPipelineRasterizationState_set_cull_mode(faces, cull_modes[cull]);
	gd_RDPipelineDepthStencilState_set_enable_depth_test(depth, true);
	gd_RDPipelineDepthStencilState_set_enable_depth_write(depth, true);
	gd_RDPipelineDepthStencilState_set_depth_compare_operator(
	    depth, GD_RenderingDevice_COMPARE_OP_GREATER);
	GdVariant value = gd_int_box(bone_quads);
	gd_RDPipelineSpecializationConstant_set_value(constant, &value);
	GdArray constants = gd_Array_create();
	limn_array_add(&constants, gd_Object_box(constant));
	GdRid pipeline = gd_RenderingDevice_render_pipeline_create(
	    limn_device, shader, framebuffer_format(), vertex_format,
	    GD_RenderingDevice_RENDER_PRIMITIVE_TRIANGLES, faces, NULL, depth, NULL, 0, 0, &constants);
	gd_Array_destroy(&constants);
	limn_object_release(constant);
	limn_object_release(depth);
	limn_object_release(faces);
	return pipeline;
}

GdRid limn_raster_pipeline(LimnVertexLayout layout, LimnCull cull) {
	if (!pipelines.pieces_shader.id)
		pipelines.pieces_shader = limn_device_shader_create("", limn_shader_mask_pieces, false);
	GdRid *pipeline = &pipelines.pieces[layout][cull];
	if (!pipeline->id)
		*pipeline = pipeline_create(pipelines.pieces_shader, limn_raster_vertex_format(layout),
		                            cull, bone_quads_of(layout));
	return *pipeline;
}

LimnRaster limn_raster_create(int tag) {
	return (LimnRaster){.mask = gd_RenderingServer_texture_2d_placeholder_create(), .tag = tag};
}

void limn_raster_destroy(LimnRaster *raster) {
	limn_rid_destroy(&raster->mask);
	limn_device_free(&raster->depths);
	limn_device_set_destroy(&raster->pieces_set);
	limn_device_set_destroy(&raster->import_set);
	*raster = (LimnRaster){0};
}

void limn_raster_resize(LimnRaster *raster, LimnVec2i size) {
	if (!LIMN_CHANGED(raster->size, size))
		return;
	limn_device_texture_replace(&raster->depths, raster->mask, DEPTH_FORMAT, size, DEPTH_USAGE);
	GdArray textures = gd_Array_create();
	limn_array_add(&textures, gd_RID_box(raster->depths));
	raster->framebuffer = gd_RenderingDevice_framebuffer_create(
	    limn_device, &textures, GD_RenderingDevice_INVALID_FORMAT_ID, 1);
	gd_Array_destroy(&textures);
}

static void push_constants(int64_t list, int tag, int first_at) {
	gd_RenderingDevice_draw_list_set_push_constant(
	    limn_device, list, limn_device_constants(tag, first_at), LIMN_CONSTANTS_SIZE);
}

static void draw_pieces(LimnRaster *raster, int64_t list, const LimnPieceBatches *batches) {
	const LimnBinding records = limn_device_records();
	limn_device_set_renew(&raster->pieces_set, pipelines.pieces_shader, &records, 1);
	LIMN_EACH(batch, batches->all) {
		const LimnDrawCall *call = batch->geometry;
		gd_RenderingDevice_draw_list_bind_render_pipeline(limn_device, list, call->pipeline);
		gd_RenderingDevice_draw_list_bind_uniform_set(limn_device, list, raster->pieces_set, 0);
		gd_RenderingDevice_draw_list_bind_vertex_array(limn_device, list, call->vertices);
		if (call->indices.id)
			gd_RenderingDevice_draw_list_bind_index_array(limn_device, list, call->indices);
		push_constants(list, raster->tag, batch->first_at);
		gd_RenderingDevice_draw_list_draw(limn_device, list, call->indices.id != 0, batch->count,
		                                  0);
	}
}

static int64_t list_begin(const LimnRaster *raster, int flags) {
	return gd_RenderingDevice_draw_list_begin(limn_device, raster->framebuffer, flags,
	                                          &(GdPacked){0}, 0, 0, (GdRect2){0}, 0);
}

void limn_raster_draw(LimnRaster *raster, const LimnPlan *plan) {
	int64_t list = list_begin(raster, GD_RenderingDevice_DRAW_CLEAR_DEPTH);
	if (plan->batches.all.count)
		draw_pieces(raster, list, &plan->batches);
	gd_RenderingDevice_draw_list_end(limn_device);
}

void limn_raster_import(LimnRaster *raster, const LimnPlan *plan, GdRid proxies, GdRid words) {
	if (!pipelines.import_shader.id) {
		pipelines.import_shader = limn_device_shader_create("", limn_shader_mask_import, false);
		pipelines.import = pipeline_create(
		    pipelines.import_shader, GD_RenderingDevice_INVALID_FORMAT_ID, LIMN_CULL_DISABLED, 0);
	}
	const LimnBinding bindings[] = {
	    limn_device_records(),
	    {GD_RenderingDevice_UNIFORM_TYPE_STORAGE_BUFFER, words},
	    {GD_RenderingDevice_UNIFORM_TYPE_SAMPLER_WITH_TEXTURE, proxies}};
	limn_device_set_renew(&raster->import_set, pipelines.import_shader, bindings,
	                      LIMN_COUNT_OF(bindings));
	int64_t list = list_begin(raster, GD_RenderingDevice_DRAW_DEFAULT_ALL);
	gd_RenderingDevice_draw_list_bind_render_pipeline(limn_device, list, pipelines.import);
	gd_RenderingDevice_draw_list_bind_uniform_set(limn_device, list, raster->import_set, 0);
	push_constants(list, raster->tag, plan->proxy_cells_at);
	gd_RenderingDevice_draw_list_draw(limn_device, list, false, limn_plan_proxy_cell_count(plan),
	                                  6);
	gd_RenderingDevice_draw_list_end(limn_device);
}

void limn_raster_shut_down(void) {
	limn_device_free(&pipelines.pieces_shader);
	limn_device_free(&pipelines.import_shader);
	memset(&pipelines, 0, sizeof pipelines);
}
