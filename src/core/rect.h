/* Rectangles of whole pixels. */
#pragma once

#include "core/vec.h"

/* The high sides are not part of it. */
typedef struct LimnRect {
	int x0, y0, x1, y1;
} LimnRect;

static inline bool limn_rect_is_empty(LimnRect r) {
	return r.x1 <= r.x0 || r.y1 <= r.y0;
}

static inline LimnVec2i limn_rect_size(LimnRect r) {
	return (LimnVec2i){r.x1 - r.x0, r.y1 - r.y0};
}

static inline int64_t limn_rect_area(LimnRect r) {
	return (int64_t)(r.x1 - r.x0) * (r.y1 - r.y0);
}

static inline LimnRect limn_rect_grown(LimnRect r, int margin) {
	return (LimnRect){r.x0 - margin, r.y0 - margin, r.x1 + margin, r.y1 + margin};
}

static inline LimnRect limn_rect_union(LimnRect a, LimnRect b) {
	return (LimnRect){limn_mini(a.x0, b.x0), limn_mini(a.y0, b.y0), limn_maxi(a.x1, b.x1),
	                  limn_maxi(a.y1, b.y1)};
}

static inline LimnRect limn_rect_clipped(LimnRect a, LimnRect b) {
	return (LimnRect){limn_maxi(a.x0, b.x0), limn_maxi(a.y0, b.y0), limn_mini(a.x1, b.x1),
	                  limn_mini(a.y1, b.y1)};
}

/* The tiles of 1 << shift pixels that a rectangle with no negative side touches. */
static inline LimnRect limn_rect_tiles(LimnRect r, int shift) {
	return (LimnRect){r.x0 >> shift, r.y0 >> shift, ((r.x1 - 1) >> shift) + 1,
	                  ((r.y1 - 1) >> shift) + 1};
}
