/* An OutlineStyle's values, checked and ready to draw with. */
#pragma once

#include "core/layout.h"
#include "core/vec.h"

typedef struct LimnStyle {
	bool hull;
	LimnColor color, hidden_color; /* sRGB, as picked */
	float energy, opacity;
	float thickness;
	bool world_units;
	bool merge_group, merge_any_surface;
	int64_t merge_id;
	float merge_depth_range;
	int occlusion; /* a LIMN_OCCLUSION_ value */
	int profile;   /* a LIMN_PROFILE_ value */
	bool radial;
	LimnVec3 radial_origin;
} LimnStyle;

/* The line's colour where it is in plain sight, or else where the scene hides it, in the space
 * that the renderer takes ALBEDO in. Its alpha is 0 where the style draws no line. */
LimnColor limn_style_color(const LimnStyle *style, bool hidden, float strength);
