/* How far a shader can move a vertex, as a formula over ranges of numbers: interval arithmetic
 * (Moore, "Interval Analysis", 1966). One range holds all the components of a vector. */
#pragma once

#include "core/array.h"

#include <math.h>

typedef struct LimnRange {
	float low, high;
} LimnRange;

#define LIMN_ANY_RANGE ((LimnRange){-INFINITY, INFINITY})

typedef enum LimnTermKind {
	LIMN_TERM_CONSTANT,
	/* Inputs. */
	LIMN_TERM_VERTEX,
	LIMN_TERM_UV,
	LIMN_TERM_UNIFORM, /* `a` is its default */
	/* Functions of `a` and `b`. */
	LIMN_TERM_LEAST,
	LIMN_TERM_GREATEST,
	LIMN_TERM_EITHER,
	LIMN_TERM_SUM,
	LIMN_TERM_PRODUCT,
	LIMN_TERM_QUOTIENT,
	LIMN_TERM_POWER,
} LimnTermKind;

typedef struct LimnTerm {
	LimnTermKind kind;
	int a, b;        /* earlier terms */
	LimnRange range; /* of a constant */
	int uniform;     /* an index into LimnShaderSource's list */
	int components;  /* of that uniform; 0 for a texture, whose range is that of its texels */
} LimnTerm;

enum { LIMN_MAX_TERMS = 512 };

/* The last term is the step that a vertex takes. With none, it may go anywhere. */
typedef LIMN_ARRAY(LimnTerm) LimnMotion;

/* Gives an input's range. unset: that of a uniform with no value. */
typedef LimnRange LimnMotionInput(const void *data, const LimnTerm *term, LimnRange unset);

/* The longest step along any axis, which may be infinite. */
float limn_motion_reach(const LimnMotion *motion, LimnMotionInput *input, const void *data);

/* With no numbers, `low` is above `high`. */
LimnRange limn_range_of(const float *numbers, int count);
