#include "render/style.h"

#include "render/stage.h"

static float channel(float srgb, float energy) {
	float linear = srgb < 0.04045F ? srgb / 12.92F : powf((srgb + 0.055F) / 1.055F, 2.4F);
	linear *= energy;
	if (!limn_stage.compatibility)
		return linear;
	return linear < 0.0031308F ? linear * 12.92F : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

LimnColor limn_style_color(const LimnStyle *style, bool hidden, float strength) {
	if (style->occlusion == (hidden ? LIMN_OCCLUSION_HIDE : LIMN_OCCLUSION_ONLY_HIDDEN))
		return (LimnColor){0};
	LimnColor color = hidden && style->hidden_color.a > 0 ? style->hidden_color : style->color;
	return (LimnColor){channel(color.r, style->energy), channel(color.g, style->energy),
	                   channel(color.b, style->energy), color.a * style->opacity * strength};
}
