/* Sources that draw one mesh once. */
#include "source/readers.h"

static void read_pose(LimnDrawable *drawable) {
	LimnPose *pose = &drawable->pose;
	int weight_count = drawable->mesh->blend_shape_count;
	if (weight_count && LIMN_RESIZE(limn_scratch.weights, weight_count)) {
		for (int i = 0; i < weight_count; i++)
			limn_scratch.weights.items[i] =
			    (float)gd_MeshInstance3D_get_blend_shape_value(drawable->node, i);
		pose->weights = limn_scratch.weights.items;
		pose->weight_count = weight_count;
	}
	GdObject *skin = gd_MeshInstance3D_get_skin_reference(drawable->node);
	if (!skin)
		return;
	/* The server's bones, since only they include what skeleton modifiers did. */
	drawable->skeleton = gd_SkinReference_get_skeleton(skin);
	const LimnPoseBounds *bounds = limn_mesh_pose_bounds(drawable->mesh);
	int count = limn_mini(bounds->bones.count,
	                      (int)gd_RenderingServer_skeleton_get_bone_count(drawable->skeleton));
	if (!LIMN_RESIZE(limn_scratch.bones, count))
		return;
	/* Each piece of a character uses few of its bones. */
	for (int i = 0; i < count; i++)
		limn_scratch.bones.items[i] =
		    limn_box_is_empty(bounds->bones.items[i].touched)
		        ? LIMN_IDENTITY
		        : gd_RenderingServer_skeleton_bone_get_transform(drawable->skeleton, i);
	pose->bones = limn_scratch.bones.items;
	pose->bone_count = count;
}

/* As get_active_material would, which takes and drops four references for each surface. */
static void add_active_looks(GdObject *node, const LimnMesh *mesh) {
	GdObject *override = gd_GeometryInstance3D_get_material_override(node);
	for (int i = 0; i < mesh->surface_count; i++) {
		GdObject *own =
		    override ? override : gd_MeshInstance3D_get_surface_override_material(node, i);
		(void)LIMN_PUSH(limn_scratch.looks, limn_look_of(own ? own : mesh->materials.items[i]));
	}
}

/* Another mesh is another base, which is cheaper to ask for. */
static LimnMesh *mesh_of_node(const LimnDrawable *drawable, LimnSource *source) {
	if (LIMN_CHANGED(source->base, drawable->base))
		source->mesh = limn_id(gd_MeshInstance3D_get_mesh(drawable->node));
	return limn_mesh_with_id(source->mesh);
}

void limn_read_mesh(LimnDrawable *drawable, const LimnReading *reading) {
	LimnMesh *mesh = drawable->mesh = mesh_of_node(drawable, reading->source);
	if (!mesh)
		return;
	read_pose(drawable);
	drawable->box = limn_drawable_is_posed(drawable)
	                    ? limn_pose_bounds_box(limn_mesh_pose_bounds(mesh), &drawable->pose, false)
	                    : limn_box_union(mesh->box, mesh->custom_box);
	/* A mesh's bounds do not follow vertices that are rewritten in place. */
	if (mesh->watched.revised && GD_IS(limn_object(mesh->watched.resource), ArrayMesh)) {
		LimnBox measured = limn_mesh_measured_box(mesh);
		drawable->loose = limn_box_is_empty(measured);
		if (!limn_drawable_is_posed(drawable))
			drawable->box = limn_box_union(drawable->box, measured);
	}
	add_active_looks(drawable->node, mesh);
	limn_source_finish(drawable, reading);
}

/* The simulation writes its vertices and bounds to the server, possibly after this has run. */
void limn_read_soft_body(LimnDrawable *drawable, const LimnReading *reading) {
	const LimnMesh *mesh = mesh_of_node(drawable, reading->source);
	if (!mesh)
		return;
	LimnAabb simulated = gd_RenderingServer_mesh_get_custom_aabb(drawable->base);
	drawable->box = limn_length(simulated.size) > 0 ? limn_box_from_aabb(simulated) : mesh->box;
	drawable->loose = true;
	add_active_looks(drawable->node, mesh);
	limn_source_finish(drawable, reading);
}

/* Only the root of a CSG tree has a base, and so gets here. */
void limn_read_csg(LimnDrawable *drawable, const LimnReading *reading) {
	GdArray pair = gd_CSGShape3D_get_meshes(drawable->node);
	GdObject *mesh =
	    gd_Array_size(&pair) == 2 ? limn_variant_object(limn_array_at(&pair, 1)) : NULL;
	drawable->mesh = limn_mesh_of(mesh);
	if (drawable->mesh) {
		drawable->box = drawable->mesh->box;
		limn_source_add_looks(drawable->node, mesh);
		limn_source_finish(drawable, reading);
	}
	gd_Array_destroy(&pair);
}
