/* What Limn derives from a user's mesh. Each piece is made on first use. */
#pragma once

#include "core/hull.h"
#include "core/motion.h"
#include "core/pose.h"
#include "render/geometry.h"
#include "render/watch.h"

typedef LIMN_ARRAY(GdObject *) LimnSurfaceMeshes;

typedef struct LimnMesh {
	LimnWatched watched;
	GdRid rid; /* borrowed */
	int surface_count, blend_shape_count;
	int64_t vertex_count; /* 0 unless it is an ArrayMesh */
	LimnBox box;          /* at rest */
	LimnBox custom_box;   /* set by users who rewrite its vertices; otherwise empty */

	uint64_t read_frame;
	LIMN_ARRAY(GdObject *) materials; /* borrowed on that frame: one for each surface, or NULL */

	bool dynamic;    /* made to be rewritten, which may happen on the server with no notice */
	bool rewritable; /* or may be all the same: it has custom bounds, or no file or skin */

	uint64_t quiet_from; /* the frame from which its last edit is no longer recent */
	bool restless;       /* that edit followed a recent one */

	bool has_geometry, has_pose_bounds, has_uv_range;
	LimnRange uv_range;
	LimnGeometry geometry;
	LimnPoseBounds pose_bounds;
	LimnSurfaceMeshes copies, shells;
	LimnHullTraits traits; /* known once it has shells */
} LimnMesh;

/* Good for this frame. NULL if the Mesh is NULL or has no surface, or memory runs out. */
LimnMesh *limn_mesh_of(GdObject *resource);
LimnMesh *limn_mesh_with_id(GdId resource_id);

/* A copy would not follow a rewrite on the server, and one edit foretells more. */
static inline bool limn_mesh_may_change(const LimnMesh *mesh) {
	return mesh->dynamic || mesh->rewritable || mesh->watched.revised;
}

/* Reading a mesh back waits for the GPU, so a frame reads only so much that could be done without.
 * Counts the mesh as read. */
bool limn_mesh_may_read(const LimnMesh *mesh, bool prewarm);

/* Any range for NULL, and for a mesh that may change or may not be read yet. */
LimnRange limn_mesh_uv_range(LimnMesh *mesh, bool prewarm);

const LimnPoseBounds *limn_mesh_pose_bounds(LimnMesh *mesh);

/* The box of its vertices, read back. Empty while it may not be read, or is edited too often. */
LimnBox limn_mesh_measured_box(LimnMesh *mesh);

/* Borrowed: a mesh of that surface alone, or of its shell. None if there is nothing to draw. */
GdRid limn_mesh_surface(LimnMesh *mesh, int surface, bool shell);

const LimnHullTraits *limn_mesh_traits(LimnMesh *mesh);

/* Drops what was derived from freed meshes, or with `all` everything. */
void limn_mesh_sweep(bool all);
