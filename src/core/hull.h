/* Builds the shell that the hull technique inflates: the vertex shader moves each shell vertex by
 * width * direction, and draws back faces.
 *
 * Directions come from the geometry alone. Smooth parts keep their triangles and shared vertices.
 * Hard convex edges, sharp tips and open edges gain triangles that have no area until inflated.
 * These round the shell off, so that it reaches about 0.85 to 1 of the width on every side.
 *
 * Concave edges stay welded, since a bevel there would turn inside out and show as a line. The
 * shell is thinner towards them: 0.71 of the width at a right angle. */
#pragma once

#include "core/weld.h"

/* A triangle list. Front faces wind clockwise, as in Godot. The arrays are borrowed. */
typedef struct LimnMeshView {
	const LimnVec3 *positions; /* vertex_count entries, in mesh space */
	const int32_t *indices;    /* index_count entries, or NULL for vertices taken in order */
	int vertex_count, index_count;
} LimnMeshView;

/* The shell of one surface. Each of its vertices is a copy of one of that surface's, and so keeps
 * its bone weights, blend shapes and UVs, with a direction of its own to move along. */
typedef struct LimnHullSurface {
	LIMN_ARRAY(int32_t) sources;     /* per shell vertex: the surface's vertex that it copies */
	LIMN_ARRAY(LimnVec3) directions; /* per shell vertex: unit length, in mesh space */
	LIMN_ARRAY(int32_t) indices;     /* a triangle list over the shell's vertices */
} LimnHullSurface;

/* Welds the surfaces of one mesh together by position, so that the shell stays closed at seams.
 * Leaves out triangles with a vertex that is not finite or with two that weld, and indices after
 * the last whole triangle, so a shell can be empty. Takes linear time; any thread may call it.
 * out_shells: surface_count zeroed entries. Returns false, leaving them empty, if an index is out
 * of range or memory runs out. */
bool limn_hull_create(LimnHullSurface *out_shells, const LimnMeshView *surfaces, int surface_count);
/* Frees and zeroes each shell. Safe on empty ones. */
void limn_hull_destroy(LimnHullSurface *shells, int surface_count);

/* The rest take only surfaces that limn_hull_create accepted. */

/* The way that all faces look, if they agree, as those of a quad do; otherwise zero. */
LimnVec3 limn_hull_sheet_normal(const LimnMeshView *surfaces, int surface_count);

/* The shell's directions once a blend shape has moved the surface's vertices to `targets`.
 * weld: of the surface's positions. out_directions: one for each shell vertex.
 * Returns false if memory runs out. */
bool limn_hull_bend(LimnVec3 *out_directions, const LimnHullSurface *shell,
                    const LimnMeshView *surface, const LimnWeld *weld, const LimnVec3 *targets);
