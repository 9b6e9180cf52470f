/* Reads a mesh face by face, for the hull_ files. */
#pragma once

#include "core/hull.h"

static inline LimnVec3 unit(LimnVec3 v) {
	float length = limn_length(v);
	return length > 1e-18F && isfinite(length) ? limn_scale(v, 1 / length) : (LimnVec3){0};
}

static inline int face_count(const LimnMeshView *mesh) {
	return (mesh->indices ? mesh->index_count : mesh->vertex_count) / 3;
}

static inline int vertex_at(const LimnMeshView *mesh, int corner) {
	return mesh->indices ? mesh->indices[corner] : corner;
}

/* Two edges from a face's first corner. */
typedef struct Face {
	LimnVec3 a, b, normal; /* the normal is zero if there is no area */
} Face;

static inline Face face_at(const LimnMeshView *mesh, const LimnVec3 *positions, int face) {
	LimnVec3 first = positions[vertex_at(mesh, 3 * face)];
	LimnVec3 a = limn_sub(positions[vertex_at(mesh, 3 * face + 1)], first);
	LimnVec3 b = limn_sub(positions[vertex_at(mesh, 3 * face + 2)], first);
	LimnVec3 normal = limn_cross(unit(b), unit(a));
	return (Face){a, b, limn_length(normal) > 1e-4F ? unit(normal) : (LimnVec3){0}};
}
