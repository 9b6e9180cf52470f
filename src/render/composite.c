#include "render/composite.h"

#include "core/capacity.h"
#include "render/stage.h"
#include "shaders.h"

#include <stdio.h>

static GdObject *shaders[2][2]; /* by whether the view is transparent, and the draw late */

static GdObject *shader_for(bool transparent, bool late) {
	GdObject **shader = &shaders[transparent][late];
	if (!*shader) {
		char prefix[64];
		(void)snprintf(prefix, sizeof prefix, "#define LIMN_TRANSPARENT %d\n#define LIMN_LATE %d\n",
		               transparent, late);
		*shader = limn_shader_create(prefix, limn_shader_composite);
	}
	return *shader;
}

LimnComposite limn_composite_create(GdRid mask, GdRid field) {
	return (LimnComposite){.mesh = gd_RenderingServer_mesh_create(), .mask = mask, .field = field};
}

static LimnCompositeDraw draw_create(const LimnComposite *composite, const LimnView *view,
                                     bool late) {
	LimnCompositeDraw draw = {
	    .instance = limn_instance_create(composite->mesh, view->scenario, LIMN_LAYER),
	    .material = limn_material_rid_create(shader_for(view->transparent, late)),
	    .transparent = view->transparent};
	limn_param(draw.material, GD_NAME(limn_mask), gd_RID_box(composite->mask));
	limn_param(draw.material, GD_NAME(limn_field), gd_RID_box(composite->field));
	limn_param(draw.material, GD_NAME(limn_tag), gd_int_box(view->tag));
	gd_RenderingServer_instance_geometry_set_material_override(draw.instance, draw.material);
	gd_RenderingServer_instance_set_custom_aabb(draw.instance, (LimnAabb){{-1, -1, -1}, {2, 2, 2}});
	gd_RenderingServer_instance_geometry_set_flag(
	    draw.instance, GD_RenderingServer_INSTANCE_FLAG_IGNORE_OCCLUSION_CULLING, true);
	return draw;
}

void limn_composite_destroy(LimnComposite *composite) {
	for (int late = 0; late < 2; late++) {
		limn_rid_destroy(&composite->draws[late].instance);
		limn_rid_destroy(&composite->draws[late].material);
	}
	limn_rid_destroy(&composite->mesh);
	*composite = (LimnComposite){0};
}

static void fill_mesh(GdRid mesh, int quad_count) {
	static const int corner_order[6] = {0, 1, 2, 2, 1, 3};
	GdPacked vertices = {0}, indices = {0};
	if (gd_PackedVector3Array_resize(&vertices, 4LL * quad_count) == GD_Global_OK &&
	    gd_PackedInt32Array_resize(&indices, 6LL * quad_count) == GD_Global_OK) {
		LimnVec3 *vertex = gd.packed_vector3_array_operator_index(&vertices, 0);
		int32_t *index = gd.packed_int32_array_operator_index(&indices, 0);
		for (int i = 0; i < 4 * quad_count; i++)
			vertex[i] = (LimnVec3){(float)(i & 1), (float)(i >> 1 & 1), (float)(i >> 2)};
		for (int i = 0; i < 6 * quad_count; i++)
			index[i] = i / 6 * 4 + corner_order[i % 6];
	}

	GdArray arrays = gd_Array_create(), no_shapes = gd_Array_create();
	GdDictionary no_lods = gd_Dictionary_create();
	limn_array_add(&arrays, gd_PackedVector3Array_box(&vertices));
	gd_Array_resize(&arrays, GD_Mesh_ARRAY_INDEX);
	limn_array_add(&arrays, gd_PackedInt32Array_box(&indices));
	gd_RenderingServer_mesh_clear(mesh);
	gd_RenderingServer_mesh_add_surface_from_arrays(mesh, GD_Mesh_PRIMITIVE_TRIANGLES, &arrays,
	                                                &no_shapes, &no_lods, 0);
	gd_Dictionary_destroy(&no_lods);
	gd_Array_destroy(&no_shapes);
	gd_Array_destroy(&arrays);
	gd_PackedVector3Array_destroy(&vertices);
	gd_PackedInt32Array_destroy(&indices);
}

static void draw_stop(const LimnCompositeDraw *draw) {
	if (draw->instance.id)
		gd_RenderingServer_instance_set_visible(draw->instance, false);
}

static void draw_run(LimnComposite *composite, const LimnView *view, bool late,
                     LimnSortPlace sorted) {
	LimnCompositeDraw *draw = &composite->draws[late];
	if (!draw->instance.id)
		*draw = draw_create(composite, view, late);
	if (LIMN_CHANGED(draw->transparent, view->transparent))
		gd_RenderingServer_material_set_shader(
		    draw->material, gd_Resource_get_rid(shader_for(view->transparent, late)));
	if (LIMN_CHANGED(draw->priority, sorted.priority))
		gd_RenderingServer_material_set_render_priority(draw->material, sorted.priority);

	/* The shader places the quads. The instance only has to be in view. */
	const LimnCamera *camera = &view->camera;
	LimnVec3 middle = {camera->lens.z / camera->lens.x, camera->lens.w / camera->lens.y, -1};
	middle = limn_scale(middle, camera->near);
	LimnTransform place = LIMN_IDENTITY;
	place.origin = limn_transform_point(&view->world_from_view, middle);
	gd_RenderingServer_instance_set_transform(draw->instance, place);
	float own_distance = camera->orthogonal ? camera->near : limn_length(middle);
	gd_RenderingServer_instance_set_pivot_data(draw->instance, own_distance - sorted.distance,
	                                           false);
	gd_RenderingServer_instance_set_visible(draw->instance, true);
}

void limn_composite_run(LimnComposite *composite, const LimnView *view, int tile_count,
                        LimnSortPlace lines, LimnSortPlace late) {
	int capacity = limn_settled_capacity(composite->quad_capacity, 4 * limn_maxi(tile_count, 32),
	                                     INT32_MAX / 6, &composite->roomy_frames);
	if (LIMN_CHANGED(composite->quad_capacity, capacity))
		fill_mesh(composite->mesh, capacity);
	draw_run(composite, view, false, lines);
	if (late.given)
		draw_run(composite, view, true, late);
	else
		draw_stop(&composite->draws[true]);
}

void limn_composite_stop(LimnComposite *composite) {
	for (int late = 0; late < 2; late++)
		draw_stop(&composite->draws[late]);
}

void limn_composite_shut_down(void) {
	for (int i = 0; i < 4; i++)
		limn_object_release(shaders[i / 2][i % 2]);
	memset((void *)shaders, 0, sizeof shaders);
}
