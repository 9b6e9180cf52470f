/* What a shell needs to know of its mesh's faces once it is built. */
#include "core/hull.h"

#include "core/bounds.h"

#define FLAT_SHARE 0.1F   /* of a side of the bounds, that faces must cover for it to be flat */
#define COS_FLUSH 0.9995F /* 1.8 degrees */

static LimnVec3 unit(LimnVec3 v) {
	float length = limn_length(v);
	return length > 1e-18F && isfinite(length) ? limn_scale(v, 1 / length) : (LimnVec3){0};
}

static int face_count(const LimnMeshView *mesh) {
	return (mesh->indices ? mesh->index_count : mesh->vertex_count) / 3;
}

static int vertex_at(const LimnMeshView *mesh, int corner) {
	return mesh->indices ? mesh->indices[corner] : corner;
}

/* Two edges from a face's first corner. */
typedef struct Face {
	LimnVec3 a, b, normal; /* the normal is zero if there is no area */
} Face;

static Face face_at(const LimnMeshView *mesh, const LimnVec3 *positions, int face) {
	LimnVec3 first = positions[vertex_at(mesh, 3 * face)];
	LimnVec3 a = limn_sub(positions[vertex_at(mesh, 3 * face + 1)], first);
	LimnVec3 b = limn_sub(positions[vertex_at(mesh, 3 * face + 2)], first);
	LimnVec3 normal = limn_cross(unit(b), unit(a));
	return (Face){a, b, limn_length(normal) > 1e-4F ? unit(normal) : (LimnVec3){0}};
}

static LimnVec3 sheet_normal(const LimnMeshView *surfaces, int surface_count) {
	LimnVec3 shared = {0};
	for (const LimnMeshView *mesh = surfaces; mesh < surfaces + surface_count; mesh++) {
		for (int i = 0; i < face_count(mesh); i++) {
			LimnVec3 normal = face_at(mesh, mesh->positions, i).normal;
			if (limn_length(shared) == 0)
				shared = normal;
			else if (limn_length(normal) > 0 && limn_dot(normal, shared) < 0.999F)
				return (LimnVec3){0};
		}
	}
	return shared;
}

/* The area of the faces that lie in a plane. */
static float area_in_plane(const LimnMeshView *mesh, LimnVec3 normal, LimnVec3 point,
                           float tolerance) {
	float area = 0;
	for (int i = 0; i < face_count(mesh); i++) {
		int corner = 3 * i;
		while (corner < 3 * i + 3 &&
		       fabsf(limn_dot(limn_sub(mesh->positions[vertex_at(mesh, corner)], point), normal)) <=
		           tolerance)
			corner++;
		if (corner == 3 * i + 3) {
			Face face = face_at(mesh, mesh->positions, i);
			if (fabsf(limn_dot(face.normal, normal)) > COS_FLUSH)
				area += limn_length(limn_cross(face.a, face.b)) / 2;
		}
	}
	return area;
}

static LimnVec3 flat_sides(const LimnMeshView *surfaces, int surface_count) {
	LimnBox box = LIMN_EMPTY_BOX;
	for (const LimnMeshView *mesh = surfaces; mesh < surfaces + surface_count; mesh++)
		for (int i = 0; i < mesh->vertex_count; i++)
			box = limn_box_with(box, mesh->positions[i]);
	LimnVec3 size = limn_sub(box.high, box.low), flat = {0};
	LimnVec3 side_areas = {size.y * size.z, size.z * size.x, size.x * size.y};
	for (int axis = 0; axis < 3; axis++) {
		LimnVec3 normal = {(float)(axis == 0), (float)(axis == 1), (float)(axis == 2)};
		float area = 0, tolerance = 1e-3F * limn_length(size);
		for (const LimnMeshView *mesh = surfaces; mesh < surfaces + surface_count; mesh++)
			area += area_in_plane(mesh, normal, box.low, tolerance) +
			        area_in_plane(mesh, normal, box.high, tolerance);
		if (area > FLAT_SHARE * limn_dot(side_areas, normal))
			flat = limn_add(flat, normal);
	}
	return flat;
}

LimnHullTraits limn_hull_traits(const LimnHullSurface *shells, const LimnMeshView *surfaces,
                                int surface_count) {
	LimnHullTraits traits = {.sheet_normal = sheet_normal(surfaces, surface_count),
	                         .flat_sides = flat_sides(surfaces, surface_count)};
	for (int s = 0; s < surface_count; s++) {
		traits.open |= shells[s].open ? limn_hull_surface_bit(s) : 0;
		traits.open_below |= shells[s].open_below ? limn_hull_surface_bit(s) : 0;
	}
	return traits;
}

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
