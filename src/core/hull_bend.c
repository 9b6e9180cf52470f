/* Turns a shell's directions with a blend shape. */
#include "core/hull_faces.h"

typedef struct Turn {
	LimnVec3 columns[3];
} Turn;

static void add_mapping(Turn *turn, LimnVec3 from, LimnVec3 to) {
	turn->columns[0] = limn_add(turn->columns[0], limn_scale(to, from.x));
	turn->columns[1] = limn_add(turn->columns[1], limn_scale(to, from.y));
	turn->columns[2] = limn_add(turn->columns[2], limn_scale(to, from.z));
}

/* Adds the rotation in the polar decomposition of the map between two faces, so that a stretch
 * turns nothing. */
static void add_rotation(Turn *turn, const Face *from, const Face *to) {
	LimnVec3 u = unit(from->a), v = limn_cross(from->normal, u);
	LimnVec3 mapped_u = limn_scale(to->a, 1 / limn_length(from->a));
	LimnVec3 mapped_v = limn_scale(limn_sub(to->b, limn_scale(mapped_u, limn_dot(from->b, u))),
	                               1 / limn_dot(from->b, v));
	LimnVec3 turned_u = unit(limn_add(mapped_u, limn_cross(mapped_v, to->normal)));
	add_mapping(turn, u, turned_u);
	add_mapping(turn, v, limn_cross(to->normal, turned_u));
	add_mapping(turn, from->normal, to->normal);
}

bool limn_hull_bend(LimnVec3 *out_directions, const LimnHullSurface *shell,
                    const LimnMeshView *surface, const LimnWeld *weld, const LimnVec3 *targets) {
	Turn *turns = limn_calloc((size_t)weld->points.count + 1, sizeof *turns);
	if (!turns)
		return false;
	for (int i = 0; i < face_count(surface); i++) {
		Face from = face_at(surface, surface->positions, i), to = face_at(surface, targets, i);
		if (limn_length(from.normal) > 0 && limn_length(to.normal) > 0)
			for (int corner = 3 * i; corner < 3 * i + 3; corner++)
				add_rotation(&turns[weld->ids.items[vertex_at(surface, corner)]], &from, &to);
	}
	for (int i = 0; i < shell->sources.count; i++) {
		const LimnVec3 *columns = turns[weld->ids.items[shell->sources.items[i]]].columns;
		LimnVec3 rest = shell->directions.items[i];
		LimnVec3 bent =
		    limn_add(limn_add(limn_scale(columns[0], rest.x), limn_scale(columns[1], rest.y)),
		             limn_scale(columns[2], rest.z));
		out_directions[i] = limn_length(bent) > 0.1F ? unit(bent) : rest;
	}
	free(turns);
	return true;
}
