#include "render/direct.h"

#include "render/stage.h"

static bool is_plain(const LimnDrawable *drawable) {
	LimnMesh *mesh = drawable->mesh;
	if (!mesh || mesh->blend_shape_count || drawable->loose ||
	    limn_drawable_is_instanced(drawable) || limn_mesh_may_change(mesh) ||
	    drawable->culling.range_begin > 0 || drawable->culling.range_end > 0 ||
	    !limn_drawable_has_plain_looks(drawable))
		return false;
	return !drawable->skeleton.id || drawable->pose.bone_count == mesh->pose_bounds.bones.count;
}

static bool has_geometry(LimnMesh *mesh, bool prewarm) {
	if (mesh->has_geometry)
		return mesh->geometry.surfaces.count;
	if (!limn_mesh_may_read(mesh, prewarm))
		return false;
	mesh->geometry =
	    limn_geometry_create(mesh->rid, mesh->surface_count, limn_box_middle(mesh->box));
	mesh->has_geometry = true;
	limn_stage.masks_changed = true; /* it may have the address of one that is gone */
	return mesh->geometry.surfaces.count;
}

/* Half of the records stay free for the views. */
static bool record_bones(LimnDirect *direct, const LimnPose *pose) {
	LimnRecords *records = &limn_stage.records;
	if (records->count < LIMN_MAX_RECORD_ROWS << (LIMN_RECORDS_SHIFT - 1))
		direct->bones_at =
		    limn_records_add(records, NULL, pose->bone_count * sizeof(LimnBoneRecord));
	if (!direct->bones_at)
		return false;
	LimnBoneRecord *bones = limn_records_at(records, direct->bones_at);
	for (int i = 0; i < pose->bone_count; i++) {
		const LimnVec3 *rows = pose->bones[i].rows, origin = pose->bones[i].origin;
		bones[i] = (LimnBoneRecord){{{rows[0].x, rows[0].y, rows[0].z, origin.x},
		                             {rows[1].x, rows[1].y, rows[1].z, origin.y},
		                             {rows[2].x, rows[2].y, rows[2].z, origin.z}}};
	}
	direct->pose = limn_hash(0, bones, pose->bone_count * sizeof *bones);
	return true;
}

bool limn_direct_begin(LimnDirect *out, const LimnDrawable *drawable, int shape, bool prewarm) {
	*out = (LimnDirect){.drawable = drawable, .shape = shape};
	return !limn_stage.compatibility && is_plain(drawable) &&
	       has_geometry(drawable->mesh, prewarm) &&
	       (!drawable->pose.bone_count || record_bones(out, &drawable->pose));
}

/* The engine takes it from the project, whatever a viewport's own is. */
static float project_scale_3d(void) {
	static uint64_t frame;
	static float scale;
	if (LIMN_CHANGED(frame, limn_stage.frame)) {
		GdVariant value =
		              gd_ProjectSettings_get_setting_with_override(&limn_stage.scale_3d_setting),
		          number = {0};
		scale = limn_variant_convert(&number, &value, GD_TYPE(FLOAT))
		            ? (float)gd_float_unbox(&number)
		            : 1;
		gd.variant_destroy(&value);
	}
	return scale;
}

/* In mesh space, by the engine's own rule. */
static float allowed_error(const LimnDrawable *drawable, const LimnView *view) {
	LimnBox box = limn_box_transformed(drawable->box, &drawable->transform);
	float distance =
	    view->camera.orthogonal ? 1 : limn_box_distance(box, view->world_from_view.origin);
	LimnVec3 scale = limn_transform_scale(&drawable->transform);
	return view->lod_threshold * distance * 2 / view->camera.lens.x /
	       (limn_max(limn_max(scale.x, scale.y), scale.z) * drawable->culling.lod_bias *
	        project_scale_3d());
}

static const LimnGeometryLevel *level_of(const LimnGeometrySurface *surface,
                                         const LimnDrawable *drawable, const LimnView *view) {
	const LimnGeometryLevel *level = surface->levels.items,
	                        *last = level + surface->levels.count - 1;
	if (level == last || !(view->lod_threshold > 0))
		return level;
	float error = allowed_error(drawable, view);
	while (level < last && level[1].error <= error)
		level++;
	return level;
}

void limn_direct_add(LimnPieces *pieces, const LimnDirect *direct, const LimnView *view,
                     const LimnTransform *view_from_mesh, LimnBox *footprint) {
	const LimnDrawable *drawable = direct->drawable;
	const LimnGeometry *geometry = &drawable->mesh->geometry;
	if (!direct->bones_at)
		limn_footprint_narrow(footprint, geometry->middle, geometry->radius, view_from_mesh,
		                      &view->camera);
	bool mirrored = limn_transform_is_mirrored(view_from_mesh);
	for (int i = 0; i < drawable->surface_count; i++) {
		const LimnRecipe *recipe = drawable->looks[i].recipe;
		if (!recipe)
			continue;
		const LimnGeometrySurface *surface = &geometry->surfaces.items[i];
		LimnCull cull = recipe->source.cull;
		if (mirrored && cull != LIMN_CULL_DISABLED)
			cull = cull == LIMN_CULL_BACK ? LIMN_CULL_FRONT : LIMN_CULL_BACK;
		if (!LIMN_RESIZE(*pieces, pieces->count + 1LL))
			return;
		LimnPiece *piece = &pieces->items[pieces->count - 1];
		piece->view_from_mesh =
		    surface->compressed
		        ? limn_transform_multiply(view_from_mesh, &surface->mesh_from_stored)
		        : *view_from_mesh;
		piece->low = (LimnVec2){footprint->low.x, footprint->low.y};
		piece->high = (LimnVec2){footprint->high.x, footprint->high.y};
		piece->pose = direct->pose;
		piece->geometry = &level_of(surface, drawable, view)->calls[cull];
		piece->shape = direct->shape;
		piece->bones_at = direct->bones_at;
	}
}
