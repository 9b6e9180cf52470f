/* What a shell needs to know of its mesh's faces once it is built. */
#include "core/bounds.h"
#include "core/hull_faces.h"
#include "core/layout.h"

#define COS_FLUSH 0.9995F /* 1.8 degrees */
#define COS_INWARD 0.7F
/* Of a side of the bounds, the shares that faces must cover for it to be flat, and to be thin. */
#define FLAT_SHARE 0.1F
#define THIN_SHARE 0.005F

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

/* The areas of the faces near the sides of the bounds. */
typedef struct Side {
	float flush, inward;
} Side;

/* inward: the side's normal. corner: a point on it. size: of the bounds. */
static void add_faces(Side *side, const LimnMeshView *mesh, LimnVec3 inward, LimnVec3 corner,
                      LimnVec3 size) {
	float diagonal = limn_length(size), across = fabsf(limn_dot(size, inward));
	for (int i = 0; i < face_count(mesh); i++) {
		float depth = 0;
		for (int at = 3 * i; at < 3 * i + 3; at++)
			depth = limn_max(
			    limn_dot(limn_sub(mesh->positions[vertex_at(mesh, at)], corner), inward), depth);
		if (depth > (float)LIMN_THIN_SIDE * diagonal)
			continue;
		Face face = face_at(mesh, mesh->positions, i);
		float facing = limn_dot(face.normal, inward),
		      area = limn_length(limn_cross(face.a, face.b)) / 2;
		if (depth <= 1e-3F * diagonal && fabsf(facing) > COS_FLUSH)
			side->flush += area;
		/* A mesh that is thin as a whole is a sheet to the shader. */
		if (facing > COS_INWARD && depth < across / 4 && across > 1e-3F * diagonal)
			side->inward += area;
	}
}

static void measure_sides(LimnHullTraits *traits, const LimnMeshView *surfaces, int surface_count) {
	LimnBox box = LIMN_EMPTY_BOX;
	for (const LimnMeshView *mesh = surfaces; mesh < surfaces + surface_count; mesh++)
		for (int i = 0; i < mesh->vertex_count; i++)
			box = limn_box_with(box, mesh->positions[i]);
	LimnVec3 size = limn_sub(box.high, box.low);
	LimnVec3 side_areas = {size.y * size.z, size.z * size.x, size.x * size.y};
	for (int axis = 0; axis < 3; axis++) {
		LimnVec3 normal = {(float)(axis == 0), (float)(axis == 1), (float)(axis == 2)};
		Side sides = {0};
		for (const LimnMeshView *mesh = surfaces; mesh < surfaces + surface_count; mesh++) {
			add_faces(&sides, mesh, normal, box.low, size);
			add_faces(&sides, mesh, limn_scale(normal, -1), box.high, size);
		}
		traits->thin_side |= sides.inward > THIN_SHARE * limn_dot(side_areas, normal);
		if (sides.flush > FLAT_SHARE * limn_dot(side_areas, normal))
			traits->flat_sides = limn_add(traits->flat_sides, normal);
	}
}

/* Whether each face has a twin that looks the other way, as some exporters write for two-sided
 * materials. Then even a solid has faces at its sides that look inward. Twins enclose no volume,
 * from whichever point that is measured. */
static bool is_doubled(const LimnMeshView *surfaces, int surface_count) {
	LimnVec3 flux = {0};
	double volume = 0, area = 0, reach = 0;
	for (const LimnMeshView *mesh = surfaces; mesh < surfaces + surface_count; mesh++) {
		for (int i = 0; i < face_count(mesh); i++) {
			Face face = face_at(mesh, mesh->positions, i);
			LimnVec3 twice_area = limn_cross(face.a, face.b),
			         corner = mesh->positions[vertex_at(mesh, 3 * i)];
			flux = limn_add(flux, twice_area);
			volume += limn_dot(twice_area, corner);
			area += limn_length(twice_area);
			reach = fmax(limn_length(corner), reach);
		}
	}
	return limn_length(flux) < 1e-4 * area && fabs(volume) < 1e-5 * area * reach;
}

LimnHullTraits limn_hull_traits(const LimnHullSurface *shells, const LimnMeshView *surfaces,
                                int surface_count) {
	LimnHullTraits traits = {.sheet_normal = sheet_normal(surfaces, surface_count)};
	measure_sides(&traits, surfaces, surface_count);
	traits.thin_side = traits.thin_side && !is_doubled(surfaces, surface_count);
	for (int s = 0; s < surface_count; s++) {
		traits.open |= shells[s].open ? limn_hull_surface_bit(s) : 0;
		traits.open_and_flush |= shells[s].open_and_flush ? limn_hull_surface_bit(s) : 0;
		traits.open_below |= shells[s].open_below ? limn_hull_surface_bit(s) : 0;
	}
	return traits;
}
