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

/* A coarser level of detail. Its indices end where those of the next begin. */
typedef struct LimnHullLevel {
	float error; /* in mesh space */
	int first_index;
} LimnHullLevel;

/* The shell of one surface. Each of its vertices is a copy of one of that surface's, and so keeps
 * its bone weights, blend shapes and UVs, with a direction of its own to move along. */
typedef struct LimnHullSurface {
	LIMN_ARRAY(int32_t) sources;     /* per shell vertex: the surface's vertex that it copies */
	LIMN_ARRAY(LimnVec3) directions; /* per shell vertex: unit length, in mesh space */
	LIMN_ARRAY(bool) under;      /* per shell vertex: whether it is on an open piece's underside */
	LIMN_ARRAY(int32_t) indices; /* a triangle list over the shell's vertices */
	LIMN_ARRAY(LimnHullLevel) levels;
	/* Whether its back faces can be seen: from any side, or only through the bottom of the bounds.
	 */
	bool open, open_below;
	bool open_and_flush; /* an open piece has faces in a side of the bounds */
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

/* Appends the shell of coarser triangles over the same vertices, unless that saves little. All
 * surfaces get the level or none does, since their seams match only within one. Levels must come in
 * order of their error. Returns false, leaving the shells fit only to destroy, if memory runs out.
 */
bool limn_hull_add_level(LimnHullSurface *shells, const LimnMeshView *coarser, int surface_count,
                         float error);

typedef struct LimnHullTraits {
	LimnVec3 sheet_normal; /* the way that all faces look, if they agree as a quad's do; or zero */
	/* For each axis: 1 if it could stand flush against a plane at either end. */
	LimnVec3 flat_sides;
	bool
	    thin_side; /* a sheet or a thin slab lies in a side of its bounds, as a tile's floor does */
	uint32_t open, open_below, open_and_flush; /* as in LimnHullSurface, with a bit for each */
} LimnHullTraits;

static inline uint32_t limn_hull_surface_bit(int surface) {
	return 1U << limn_mini(surface, 31);
}

LimnHullTraits limn_hull_traits(const LimnHullSurface *shells, const LimnMeshView *surfaces,
                                int surface_count);

/* The shell's directions once a blend shape has moved the surface's vertices to `targets`.
 * weld: of the surface's positions. out_directions: one for each shell vertex.
 * Returns false if memory runs out. */
bool limn_hull_bend(LimnVec3 *out_directions, const LimnHullSurface *shell,
                    const LimnMeshView *surface, const LimnWeld *weld, const LimnVec3 *targets);
