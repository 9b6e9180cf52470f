/* An OutlineStyle's values, checked and ready to draw with. */
#pragma once

#include "core/records.h"
#include "engine/engine.h"

typedef struct LimnStyle {
	LimnPaint paint; /* at full strength */
	GdId gradient;
	bool hull, xray, merge_group;
	int64_t merge_id;
	bool radial;
	LimnVec3 radial_origin;
} LimnStyle;

/* From sRGB, as it is picked, to linear and premultiplied. */
LimnColor limn_color_linear(LimnColor srgb, float energy, float opacity);

LimnPaint limn_paint_faded(LimnPaint paint, float strength);
