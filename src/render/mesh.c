#include "render/mesh.h"

#include "render/stage.h"
#include "render/surface.h"

enum { MAX_VERTICES_READ = 1 << 17, SURFACES_PER_FRAME = 16, QUIET_FRAMES = 30 };

static void mesh_fill(LimnWatched *entry, GdObject *resource) {
	LimnMesh *mesh = (LimnMesh *)entry;
	mesh->rid = gd_Resource_get_rid(resource);
	mesh->pose_bounds = limn_pose_bounds_create();
	if (!mesh->rid.id)
		return;
	mesh->surface_count = (int)gd_Mesh_get_surface_count(resource);
	mesh->blend_shape_count = (int)gd_RenderingServer_mesh_get_blend_shape_count(mesh->rid);
	mesh->box = limn_box_from_aabb(gd_Mesh_get_aabb(resource));
	int64_t formats = 0;
	for (int i = 0; i < mesh->surface_count && GD_IS(resource, ArrayMesh); i++) {
		mesh->vertex_count += gd_ArrayMesh_surface_get_array_len(resource, i);
		formats |= gd_ArrayMesh_surface_get_format(resource, i);
	}
	mesh->dynamic = formats & GD_Mesh_ARRAY_FLAG_USE_DYNAMIC_UPDATE;
	LimnAabb custom = gd_RenderingServer_mesh_get_custom_aabb(mesh->rid);
	mesh->custom_box = limn_length(custom.size) > 0 ? limn_box_from_aabb(custom) : LIMN_EMPTY_BOX;
	mesh->rewritable = !limn_box_is_empty(mesh->custom_box) ||
	                   (GD_IS(resource, ArrayMesh) && !(formats & GD_Mesh_ARRAY_FORMAT_BONES) &&
	                    limn_string_is(gd_Resource_get_path(resource), ""));
}

static void release_all(LimnSurfaceMeshes *meshes) {
	LIMN_EACH(mesh, *meshes)
		limn_object_release(*mesh);
	LIMN_FREE(*meshes);
}

static void mesh_empty(LimnWatched *entry) {
	LimnMesh *mesh = (LimnMesh *)entry;
	limn_geometry_destroy(&mesh->geometry);
	limn_pose_bounds_destroy(&mesh->pose_bounds);
	LIMN_FREE(mesh->materials);
	release_all(&mesh->copies);
	release_all(&mesh->shells);
}

static LimnWatch meshes = {sizeof(LimnMesh), mesh_fill, mesh_empty, {.used = 0}};

/* Many parts share a mesh, which is read once a frame. */
LimnMesh *limn_mesh_with_id(GdId resource_id) {
	LimnMesh *mesh = limn_map_get(&meshes.entries, resource_id);
	if (mesh && mesh->read_frame == limn_stage.frame)
		return mesh;
	GdObject *resource = limn_object(resource_id);
	/* The count is asked for, since an ImmediateMesh reports no change when it is cleared. */
	if (!resource || !gd_Mesh_get_surface_count(resource))
		return NULL;
	bool edited = mesh && mesh->watched.stale;
	uint64_t quiet_from = mesh ? mesh->quiet_from : 0;
	mesh = (LimnMesh *)limn_watch_get(&meshes, resource);
	if (mesh && edited) {
		mesh->restless = limn_stage.frame < quiet_from;
		mesh->quiet_from = limn_stage.frame + QUIET_FRAMES;
	}
	if (!mesh || !mesh->surface_count || !LIMN_RESIZE(mesh->materials, mesh->surface_count))
		return NULL;
	for (int i = 0; i < mesh->surface_count; i++)
		mesh->materials.items[i] = gd_Mesh_surface_get_material(resource, i);
	mesh->read_frame = limn_stage.frame;
	return mesh;
}

LimnMesh *limn_mesh_of(GdObject *resource) {
	return limn_mesh_with_id(limn_id(resource));
}

bool limn_mesh_may_read(const LimnMesh *mesh, bool prewarm) {
	static uint64_t frame;
	static int surfaces_read;
	if (LIMN_CHANGED(frame, limn_stage.frame))
		surfaces_read = 0;
	if (mesh->vertex_count > MAX_VERTICES_READ ||
	    (surfaces_read + mesh->surface_count > SURFACES_PER_FRAME && !prewarm))
		return false;
	surfaces_read += mesh->surface_count;
	return true;
}

LimnRange limn_mesh_uv_range(LimnMesh *mesh, bool prewarm) {
	if (mesh && !mesh->has_uv_range && !limn_mesh_may_change(mesh) &&
	    limn_mesh_may_read(mesh, prewarm)) {
		mesh->uv_range = limn_surfaces_uv_range(mesh->rid, mesh->surface_count);
		mesh->has_uv_range = true;
	}
	return mesh && mesh->has_uv_range ? mesh->uv_range : LIMN_ANY_RANGE;
}

const LimnPoseBounds *limn_mesh_pose_bounds(LimnMesh *mesh) {
	for (int i = 0; !mesh->has_pose_bounds && i < mesh->surface_count; i++) {
		LimnSurface surface = limn_surface_create(mesh->rid, i);
		if (!limn_surface_add_to_bounds(&surface, &mesh->pose_bounds))
			limn_warn(limn_object(mesh->watched.resource), "out of memory for this mesh's bounds.");
		limn_surface_destroy(&surface);
	}
	mesh->has_pose_bounds = true;
	return &mesh->pose_bounds;
}

LimnBox limn_mesh_measured_box(LimnMesh *mesh) {
	if (mesh->dynamic)
		return LIMN_EMPTY_BOX;
	bool is_worth_it = !mesh->restless || limn_stage.frame >= mesh->quiet_from;
	return mesh->has_pose_bounds || (is_worth_it && limn_mesh_may_read(mesh, false))
	           ? limn_mesh_pose_bounds(mesh)->rest
	           : LIMN_EMPTY_BOX;
}

/* views: those of the finest level, which this overwrites. */
static bool build_shells(LimnHullSurface *out_shells, LimnMesh *mesh, const LimnSurface *surfaces,
                         LimnMeshView *views) {
	int count = mesh->surface_count;
	if (!limn_hull_create(out_shells, views, count))
		return false;
	mesh->traits = limn_hull_traits(out_shells, views, count);
	float error = 0;
	while (error < INFINITY) {
		float next = INFINITY;
		for (int i = 0; i < count; i++)
			next = limn_min(limn_surface_coarsen(&surfaces[i], error, &views[i]), next);
		if (error > 0 && !limn_hull_add_level(out_shells, views, count, error))
			return false;
		error = next;
	}
	return true;
}

/* A mesh that cannot be built leaves its entries NULL, so it is tried and reported once. */
static void build_surfaces(LimnSurfaceMeshes *out, LimnMesh *mesh, bool as_shells) {
	int count = mesh->surface_count;
	if (!LIMN_RESIZE(*out, count))
		return;
	memset(out->items, 0, (size_t)count * sizeof *out->items);
	LimnSurface *surfaces = limn_calloc((size_t)count, sizeof *surfaces);
	LimnMeshView *views = limn_calloc((size_t)count, sizeof *views);
	LimnHullSurface *shells = limn_calloc((size_t)count, sizeof *shells);
	bool built = surfaces && views && shells;
	if (built) {
		for (int i = 0; i < count; i++) {
			surfaces[i] = limn_surface_create(mesh->rid, i);
			views[i] = limn_surface_triangles(&surfaces[i]);
		}
		built = !as_shells || build_shells(shells, mesh, surfaces, views);
		for (int i = 0; i < count; i++) {
			if (built)
				out->items[i] = limn_surface_to_mesh(&surfaces[i], as_shells ? &shells[i] : NULL);
			/* The engine picks a level by the distance to this, and all must pick the same. */
			if (out->items[i] && as_shells && count > 1)
				gd_ArrayMesh_set_custom_aabb(out->items[i], limn_box_to_aabb(mesh->box));
			limn_surface_destroy(&surfaces[i]);
		}
		limn_hull_destroy(shells, count);
	}
	if (!built)
		limn_warn(limn_object(mesh->watched.resource),
		          "this mesh gets no outline: an index is out of range, or memory ran out.");
	free(surfaces);
	free(views);
	free(shells);
}

GdRid limn_mesh_surface(LimnMesh *mesh, int surface, bool shell) {
	LimnSurfaceMeshes *built = shell ? &mesh->shells : &mesh->copies;
	if (!built->count)
		build_surfaces(built, mesh, shell);
	return surface < built->count && built->items[surface]
	           ? gd_Resource_get_rid(built->items[surface])
	           : GD_NO_RID;
}

const LimnHullTraits *limn_mesh_traits(LimnMesh *mesh) {
	if (!mesh->shells.count)
		build_surfaces(&mesh->shells, mesh, true);
	return &mesh->traits;
}

void limn_mesh_sweep(bool all) {
	limn_watch_sweep(&meshes, all);
}
