/* Vectors, boxes and transforms. Their layouts are Godot's, so they cross the binding uncopied. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct LimnVec2 {
	float x, y;
} LimnVec2;

typedef struct LimnVec2i {
	int32_t x, y;
} LimnVec2i;

typedef struct LimnVec3 {
	float x, y, z;
} LimnVec3;

typedef struct LimnVec4 {
	float x, y, z, w;
} LimnVec4;

typedef struct LimnColor {
	float r, g, b, a;
} LimnColor;

typedef struct LimnAabb {
	LimnVec3 position, size;
} LimnAabb;

typedef struct LimnTransform {
	LimnVec3 rows[3];
	LimnVec3 origin;
} LimnTransform;

#define LIMN_IDENTITY ((LimnTransform){{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}})

static inline int limn_mini(int a, int b) {
	return a < b ? a : b;
}

static inline int limn_maxi(int a, int b) {
	return a > b ? a : b;
}

/* These compile to one instruction, which fminf and fmaxf do not. A NaN in `a` gives `b`. */
static inline float limn_min(float a, float b) {
	return a < b ? a : b;
}

static inline float limn_max(float a, float b) {
	return a > b ? a : b;
}

static inline float limn_clamp(float value, float low, float high) {
	return limn_min(limn_max(value, low), high);
}

static inline LimnVec3 limn_add(LimnVec3 a, LimnVec3 b) {
	return (LimnVec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline LimnVec3 limn_sub(LimnVec3 a, LimnVec3 b) {
	return (LimnVec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline LimnVec3 limn_scale(LimnVec3 v, float factor) {
	return (LimnVec3){v.x * factor, v.y * factor, v.z * factor};
}

static inline float limn_dot(LimnVec3 a, LimnVec3 b) {
	return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline LimnVec3 limn_cross(LimnVec3 a, LimnVec3 b) {
	return (LimnVec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float limn_length(LimnVec3 v) {
	return sqrtf(limn_dot(v, v));
}

static inline bool limn_is_finite(LimnVec3 v) {
	return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline LimnVec3 limn_transform_direction(const LimnTransform *t, LimnVec3 v) {
	return (LimnVec3){limn_dot(t->rows[0], v), limn_dot(t->rows[1], v), limn_dot(t->rows[2], v)};
}

static inline LimnVec3 limn_transform_point(const LimnTransform *t, LimnVec3 point) {
	return limn_add(limn_transform_direction(t, point), t->origin);
}

/* The sum of its basis's rows, each times its weight. */
static inline LimnVec3 limn_transform_weighted_rows(const LimnTransform *t, LimnVec3 weights) {
	return limn_add(limn_add(limn_scale(t->rows[0], weights.x), limn_scale(t->rows[1], weights.y)),
	                limn_scale(t->rows[2], weights.z));
}

static inline bool limn_transform_is_mirrored(const LimnTransform *t) {
	return limn_dot(t->rows[0], limn_cross(t->rows[1], t->rows[2])) < 0;
}

/* The lengths of its axes. */
static inline LimnVec3 limn_transform_scale(const LimnTransform *t) {
	const LimnVec3 *r = t->rows;
	return (LimnVec3){limn_length((LimnVec3){r[0].x, r[1].x, r[2].x}),
	                  limn_length((LimnVec3){r[0].y, r[1].y, r[2].y}),
	                  limn_length((LimnVec3){r[0].z, r[1].z, r[2].z})};
}

/* The transform that applies `b` and then `a`. */
static inline LimnTransform limn_transform_multiply(const LimnTransform *a,
                                                    const LimnTransform *b) {
	LimnTransform product = {.origin = limn_transform_point(a, b->origin)};
	for (int i = 0; i < 3; i++)
		product.rows[i] = limn_transform_weighted_rows(b, a->rows[i]);
	return product;
}

/* Only for rotations and translations, such as a camera's. */
static inline LimnTransform limn_transform_rigid_inverse(const LimnTransform *t) {
	const LimnVec3 *r = t->rows;
	LimnTransform inverse = {
	    .rows = {{r[0].x, r[1].x, r[2].x}, {r[0].y, r[1].y, r[2].y}, {r[0].z, r[1].z, r[2].z}}};
	inverse.origin = limn_scale(limn_transform_direction(&inverse, t->origin), -1);
	return inverse;
}
