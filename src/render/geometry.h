/* A mesh's triangles in buffers of Limn's own, as the server does not lend out its. For the render
 * thread. */
#pragma once

#include "render/raster.h"

typedef struct LimnGeometryLevel {
	float error; /* in mesh space; 0 for the finest */
	GdRid index_buffer;
	LimnDrawCall calls[LIMN_CULL_DISABLED + 1];
} LimnGeometryLevel;

typedef struct LimnGeometrySurface {
	GdRid positions, skin;
	bool compressed;
	LimnTransform mesh_from_stored;       /* for compressed positions, which run from 0 to 1 */
	LIMN_ARRAY(LimnGeometryLevel) levels; /* of detail, from fine to coarse */
} LimnGeometrySurface;

typedef struct LimnGeometry {
	LIMN_ARRAY(LimnGeometrySurface) surfaces;
	LimnVec3 middle;
	float radius; /* of the least ball around `middle` that holds it, at rest */
} LimnGeometry;

/* Waits for the GPU. It has no surfaces if one is not a list of triangles in 3D, or memory runs
 * out. */
LimnGeometry limn_geometry_create(GdRid mesh, int surface_count, LimnVec3 middle);
void limn_geometry_destroy(LimnGeometry *geometry);
