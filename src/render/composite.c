#include "render/composite.h"

#include "core/atlas.h"
#include "render/stage.h"
#include "shaders.h"

static GdObject *shader;

LimnComposite limn_composite_create(const LimnView *view, GdRid mask, GdRid field) {
	if (!shader)
		shader = limn_shader_create("", limn_shader_composite);
	LimnComposite composite = {.mesh = gd_RenderingServer_mesh_create(),
	                           .material = limn_material_rid_create(shader)};
	limn_param(composite.material, GD_NAME(limn_mask), gd_RID_box(mask));
	limn_param(composite.material, GD_NAME(limn_field), gd_RID_box(field));
	limn_param(composite.material, GD_NAME(limn_tag), gd_int_box(view->tag));

	GdRid instance = composite.instance =
	    limn_instance_create(composite.mesh, view->scenario, LIMN_LAYER);
	gd_RenderingServer_instance_geometry_set_material_override(instance, composite.material);
	gd_RenderingServer_instance_set_custom_aabb(instance, (LimnAabb){{-1, -1, -1}, {2, 2, 2}});
	gd_RenderingServer_instance_geometry_set_flag(
	    instance, GD_RenderingServer_INSTANCE_FLAG_IGNORE_OCCLUSION_CULLING, true);
	limn_composite_stop(&composite);
	return composite;
}

void limn_composite_destroy(LimnComposite *composite) {
	limn_rid_destroy(&composite->instance);
	limn_rid_destroy(&composite->mesh);
	limn_rid_destroy(&composite->material);
	*composite = (LimnComposite){0};
}

static void fill_mesh(GdRid mesh, int quad_count) {
	static const LimnVec2 corners[6] = {{0, 0}, {1, 0}, {0, 1}, {0, 1}, {1, 0}, {1, 1}};
	GdPacked vertices = {0};
	if (gd_PackedVector3Array_resize(&vertices, 6LL * quad_count) != GD_Global_OK)
		return;
	LimnVec3 *vertex = gd.packed_vector3_array_operator_index(&vertices, 0);
	for (int quad = 0; quad < quad_count; quad++)
		for (int i = 0; i < 6; i++)
			*vertex++ = (LimnVec3){corners[i].x, corners[i].y, (float)quad};

	GdArray arrays = gd_Array_create(), no_shapes = gd_Array_create();
	GdDictionary no_lods = gd_Dictionary_create();
	limn_array_add(&arrays, gd_PackedVector3Array_box(&vertices));
	gd_Array_resize(&arrays, GD_Mesh_ARRAY_MAX);
	gd_RenderingServer_mesh_clear(mesh);
	gd_RenderingServer_mesh_add_surface_from_arrays(mesh, GD_Mesh_PRIMITIVE_TRIANGLES, &arrays,
	                                                &no_shapes, &no_lods, 0);
	gd_Dictionary_destroy(&no_lods);
	gd_Array_destroy(&no_shapes);
	gd_Array_destroy(&arrays);
	gd_PackedVector3Array_destroy(&vertices);
}

void limn_composite_run(LimnComposite *composite, const LimnView *view, int quad_count,
                        float depth) {
	int capacity = limn_settled_capacity(composite->quad_capacity, limn_maxi(quad_count, 128),
	                                     INT32_MAX / 6, &composite->roomy_frames);
	if (LIMN_CHANGED(composite->quad_capacity, capacity))
		fill_mesh(composite->mesh, capacity);

	/* The shader places the quads. The instance only has to be in view, at that depth. */
	const LimnCamera *camera = &view->camera;
	depth = limn_clamp(depth, camera->near, camera->far);
	LimnVec3 middle = {camera->lens.z / camera->lens.x, camera->lens.w / camera->lens.y, -1};
	LimnTransform place = LIMN_IDENTITY;
	place.origin = limn_transform_point(&view->world_from_view, limn_scale(middle, depth));
	gd_RenderingServer_instance_set_transform(composite->instance, place);
	gd_RenderingServer_instance_set_visible(composite->instance, true);
}

void limn_composite_stop(LimnComposite *composite) {
	gd_RenderingServer_instance_set_visible(composite->instance, false);
}

void limn_composite_shut_down(void) {
	limn_object_release(shader);
	shader = NULL;
}
