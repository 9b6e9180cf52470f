// How a screen line looks across its width and along its length.
#include "paint.gdshaderinc"

// Texels of a paint.
#define PAINT_COLOR 0
#define PAINT_LINE 2
#define PAINT_MERGE 3
#define PAINT_LIMITS 4
#define PAINT_PULSE 5
#define PAINT_DASH 6
#define PAINT_FILL 7

// The texel after a colour holds its hidden form.
vec4 paint_color(int at, float hidden) {
	vec4 color = limn_record(hidden < 1.0 ? at : at + 1);
	if (fract(hidden) > 0.0) {
		color = mix(color, limn_record(at + 1), hidden);
	}
	return color;
}

// A line's cross-section at one depth.
struct Band {
	int profile;
	float gap_px;
	float width_px;
	float blur; // the pixel's disc mean, or negative if the search took none
};

// px_per_unit: the view's, for a pixel of `thickness`.
Band band_of(int paint_at, float px_per_world, float px_per_unit, float blur) {
	vec4 line = limn_record(paint_at + PAINT_LINE);
	float unit_px = px_per_unit;
	if (line.y > 0.0) {
		unit_px *= limn_unit_px(line.x, px_per_world / px_per_unit, limn_record(paint_at + PAINT_LIMITS).xy);
	}
	float limit_px = float(LIMN_MAX_WIDTH_PX) * px_per_unit;
	return Band(limn_whole(line.z), clamp(line.w * unit_px, -limit_px, limit_px), line.x * unit_px, blur);
}

// distance_px is negative inside the shape.
float line_opacity(Band band, float distance_px, bool soft) {
	float past_px = distance_px - band.gap_px;
	// Where the scene's own edge is smooth or shaky, the line tucks over it so that no fringe shows.
	float inner = band.gap_px != 0.0 ? clamp(past_px + 0.5, 0.0, 1.0) : (soft ? clamp((past_px + 1.1) / 0.55, 0.0, 1.0) : step(0.0, past_px));
	float across = clamp(past_px / max(band.width_px, 1e-6), 0.0, 1.0);
	if (band.profile == LIMN_PROFILE_SOLID) {
		return inner * clamp(band.width_px - past_px + 0.5, 0.0, min(band.width_px, 1.0));
	}
	if (band.profile == LIMN_PROFILE_FADE) {
		return inner * (1.0 - across) * min(band.width_px, 1.0);
	}
	if (band.blur >= 0.0) {
		// Between nodes it would not quite reach nothing, which shows as a ring against black.
		return inner * band.blur * clamp((band.width_px + 0.5 - past_px) / clamp(band.width_px / 10.0, 1e-3, 2.0), 0.0, 1.0);
	}
	// What a disc covers of a straight edge.
	return inner * (acos(across) - across * sqrt(1.0 - across * across)) / PI * min(band.width_px, 1.0);
}

vec4 gradient_integral(int at, float across) {
	float place = across * float(LIMN_GRADIENT_STEPS);
	int index = min(limn_whole(floor(place)), LIMN_GRADIENT_STEPS - 1);
	return mix(limn_record(at + index), limn_record(at + index + 1), place - float(index));
}

// The gradient's mean over one pixel, premultiplied, so that a hard stop is a smooth edge.
vec4 gradient_mean(int at, float past_px, float width_px) {
	float reach = min(0.5 / width_px, 0.5);
	float middle = clamp(past_px / width_px, reach, 1.0 - reach);
	return (gradient_integral(at, middle + reach) - gradient_integral(at, middle - reach)) / (2.0 * reach);
}

// The first half of each cycle is a dash.
float dash_opacity(float phase, float period_px) {
	return clamp((0.25 - abs(fract(phase + 0.25) - 0.5)) * period_px + 0.5, 0.0, 1.0);
}
