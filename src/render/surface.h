/* Reads the surfaces of a mesh back from the server, and builds meshes of one surface from them. */
#pragma once

#include "core/hull.h"
#include "core/motion.h"
#include "core/pose.h"
#include "engine/engine.h"

typedef struct LimnSurfaceLevel {
	float error; /* in mesh space */
	LIMN_ARRAY(int32_t) indices;
} LimnSurfaceLevel;

typedef struct LimnSurface {
	GdArray arrays, shapes; /* as ArrayMesh.add_surface_from_arrays takes them */
	int64_t primitive, format, blend_shape_mode;
	LimnSkinView skin;            /* borrowed from `arrays`; no vertices if they are not 3D */
	LIMN_ARRAY(int32_t) unrolled; /* a triangle strip as a list */
	LIMN_ARRAY(LimnSurfaceLevel) levels; /* of detail, from fine to coarse */
} LimnSurface;

/* Waits for the GPU, so call it once for each mesh. */
LimnSurface limn_surface_create(GdRid mesh, int index);
void limn_surface_destroy(LimnSurface *surface);

/* Of all the mesh's UVs, and 0. It waits for the GPU too. */
LimnRange limn_surfaces_uv_range(GdRid mesh, int surface_count);

/* Borrowed from the surface. Empty for points and lines. */
LimnMeshView limn_surface_triangles(LimnSurface *surface);

/* Gives a view of its triangles the coarsest level within `error`. Returns the next level's error,
 * or infinity. */
float limn_surface_coarsen(const LimnSurface *surface, float error, LimnMeshView *view);

/* Returns false if memory runs out. */
bool limn_surface_add_to_bounds(const LimnSurface *surface, LimnPoseBounds *bounds);

/* An ArrayMesh of the surface, or of its shell if one is given, which then replaces the surface's
 * arrays. The caller owns a reference. NULL if there is nothing to draw. */
GdObject *limn_surface_to_mesh(LimnSurface *surface, const LimnHullSurface *shell);
