#include "core/motion.h"

#include "core/vec.h"

LimnRange limn_range_of(const float *numbers, int count) {
	LimnRange range = {INFINITY, -INFINITY};
	for (int i = 0; i < count; i++) {
		if (isnan(numbers[i]))
			return LIMN_ANY_RANGE;
		range = (LimnRange){limn_min(numbers[i], range.low), limn_max(numbers[i], range.high)};
	}
	return range;
}

static LimnRange range_of_four(float a, float b, float c, float d) {
	return limn_range_of((float[]){a, b, c, d}, 4);
}

static float magnitude(LimnRange range) {
	return limn_max(-range.low, range.high);
}

/* Whole numbers round towards zero. */
static LimnRange quotient(LimnRange a, LimnRange b) {
	if (b.low <= 0 && b.high >= 0)
		return LIMN_ANY_RANGE;
	LimnRange exact = range_of_four(a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high);
	return range_of_four(exact.low, exact.high, 0, 0);
}

/* Of a negative number, drivers take the power with or without the sign. */
static LimnRange power(LimnRange a, LimnRange b) {
	float least = limn_max(a.low, 0), most = magnitude(a);
	LimnRange range = range_of_four(powf(least, b.low), powf(least, b.high), powf(most, b.low),
	                                powf(most, b.high));
	return a.low < 0 ? (LimnRange){-range.high, range.high} : range;
}

static LimnRange applied(LimnTermKind kind, LimnRange a, LimnRange b) {
	switch (kind) {
	case LIMN_TERM_LEAST:
		return (LimnRange){limn_min(a.low, b.low), limn_min(a.high, b.high)};
	case LIMN_TERM_GREATEST:
		return (LimnRange){limn_max(a.low, b.low), limn_max(a.high, b.high)};
	case LIMN_TERM_EITHER:
		return range_of_four(a.low, a.high, b.low, b.high);
	case LIMN_TERM_SUM:
		return limn_range_of((float[]){a.low + b.low, a.high + b.high}, 2);
	case LIMN_TERM_PRODUCT:
		return range_of_four(a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high);
	case LIMN_TERM_QUOTIENT:
		return quotient(a, b);
	default:
		return power(a, b);
	}
}

float limn_motion_reach(const LimnMotion *motion, LimnMotionInput *input, const void *data) {
	LimnRange ranges[LIMN_MAX_TERMS], last = ranges[0] = LIMN_ANY_RANGE;
	for (int i = 0; i < motion->count; i++) {
		const LimnTerm *term = &motion->items[i];
		last = ranges[i] = term->kind == LIMN_TERM_CONSTANT ? term->range
		                   : term->kind <= LIMN_TERM_UNIFORM
		                       ? input(data, term, ranges[term->a])
		                       : applied(term->kind, ranges[term->a], ranges[term->b]);
	}
	return magnitude(last);
}
