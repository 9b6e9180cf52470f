#include "render/style.h"

static float linear(float srgb) {
	return srgb < 0.04045F ? srgb / 12.92F : powf((srgb + 0.055F) / 1.055F, 2.4F);
}

LimnColor limn_color_linear(LimnColor srgb, float energy, float opacity) {
	const float brightest = 6e4F; /* of a half float */
	float alpha = limn_clamp(srgb.a, 0, 1) * opacity;
	return (LimnColor){limn_clamp(linear(srgb.r) * energy, 0, brightest) * alpha,
	                   limn_clamp(linear(srgb.g) * energy, 0, brightest) * alpha,
	                   limn_clamp(linear(srgb.b) * energy, 0, brightest) * alpha, alpha};
}

static LimnColor scaled(LimnColor color, float factor) {
	return (LimnColor){color.r * factor, color.g * factor, color.b * factor, color.a * factor};
}

LimnPaint limn_paint_faded(LimnPaint paint, float strength) {
	paint.color = scaled(paint.color, strength);
	paint.hidden_color = scaled(paint.hidden_color, strength);
	paint.fill = scaled(paint.fill, strength);
	paint.hidden_fill = scaled(paint.hidden_fill, strength);
	return paint;
}
