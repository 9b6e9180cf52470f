// Finds the ALBEDO that the view's tonemapper turns into the picked colour, as nearly as it can
// without passing 1, where glow begins. The curves' figures are those of Godot's tonemap.glsl.
// tone: a view's LIMN_VIEW_TONE.

// Reinhard, Filmic and ACES are each a ratio of two quadratics. These hold their coefficients.
struct LimnCurve {
	vec3 over;
	vec3 under;
};

float limn_curve_at(LimnCurve curve, float x) {
	return dot(curve.over, vec3(x * x, x, 1.0)) / dot(curve.under, vec3(x * x, x, 1.0));
}

vec3 limn_curve_inverse(LimnCurve curve, vec3 y) {
	vec3 a = curve.over.x - y * curve.under.x;
	vec3 b = curve.over.y - y * curve.under.y;
	vec3 c = curve.over.z - y * curve.under.z;
	return (sqrt(max(b * b - 4.0 * a * c, vec3(0.0))) - b) / (2.0 * max(a, vec3(1e-6)));
}

// ACES and AgX mix the channels, so a saturated colour can be brighter than the brightest grey.
// shortfall: the factor by which it was dimmed to fit under that grey.
vec3 limn_use_headroom(vec3 albedo, float shortfall) {
	return albedo * min(shortfall, 1.0 / max(max(albedo.r, albedo.g), max(albedo.b, 1e-6)));
}

vec3 limn_undo_aces(vec3 color, float white) {
	mat3 to_curve = mat3(vec3(0.59719, 0.35458, 0.04823), vec3(0.076, 0.90834, 0.01566), vec3(0.0284, 0.13383, 0.83777));
	mat3 from_curve = mat3(vec3(1.60475, -0.53108, -0.07367), vec3(-0.10208, 1.10813, -0.00605), vec3(-0.00327, -0.07276, 1.07602));
	LimnCurve curve = LimnCurve(vec3(1.0, 0.0245786, -0.000090537), vec3(0.983729, 0.432951, 0.238081));
	float full = limn_curve_at(curve, 1.8 * white);
	float top = min(full, limn_curve_at(curve, 1.8) / max(color.r, max(color.g, color.b)));
	return limn_use_headroom(limn_curve_inverse(curve, top * color * inverse(from_curve)) * inverse(to_curve) / 1.8, full / top);
}

// AgX has a power toe below middle grey, and above it a shoulder that reaches 1 at `white`.
vec3 limn_undo_agx(vec3 color, float white, float contrast) {
	mat3 to_curve = mat3(vec3(0.5448147, 0.1404169, 0.0888104), vec3(0.3737874, 0.7541376, 0.1788718), vec3(0.0813979, 0.1054455, 0.7323178));
	mat3 from_curve = mat3(vec3(1.9648874, -0.2993134, -0.1643527), vec3(-0.8559885, 1.326398, -0.238184), vec3(-0.1088989, -0.0270846, 1.4025367));
	float slope = 0.82 * contrast;
	float span = (white - 0.18) * (white - 0.18) * contrast;
	LimnCurve shoulder = LimnCurve(vec3(slope / span, slope, 0.0), vec3(0.0, contrast, 1.0));
	float top = min(1.0, (0.18 + limn_curve_at(shoulder, 0.82)) / max(color.r, max(color.g, color.b)));
	vec3 y = inverse(from_curve) * (top * color);
	vec3 toe = 0.18 * pow(max(y / (1.0 - y) * (0.82 / 0.18), vec3(1e-9)), vec3(1.0 / contrast));
	return limn_use_headroom(inverse(to_curve) * mix(0.18 + limn_curve_inverse(shoulder, y - 0.18), toe, lessThan(y, vec3(0.18))), 1.0 / top);
}

vec3 limn_undo_tonemapper(vec3 color, vec4 tone) {
	float white = max(tone.z, 1.0);
	if (int(tone.x) == LIMN_TONE_ACES) {
		return limn_undo_aces(color, white);
	}
	if (int(tone.x) == LIMN_TONE_AGX) {
		return limn_undo_agx(color, max(white, 2.0), tone.w);
	}
	LimnCurve curve = LimnCurve(vec3(1.0 / (white * white), 1.0, 0.0), vec3(0.0, 1.0, 1.0));
	if (int(tone.x) == LIMN_TONE_FILMIC) {
		curve = LimnCurve(vec3(0.88 - 0.88 / 30.0, 0.04, 0.0), vec3(0.88, 0.6, 0.06));
	}
	float top = min(limn_curve_at(curve, white), limn_curve_at(curve, 1.0) / max(color.r, max(color.g, color.b)));
	return limn_curve_inverse(curve, top * color);
}

// color: linear. What it has above 1 is energy, which is kept so that it blooms.
vec3 limn_albedo(vec3 color, vec4 tone) {
	vec3 albedo = color;
	float brightest = max(color.r, max(color.g, color.b));
	if (int(tone.x) != LIMN_TONE_LINEAR && brightest > 1e-5) {
		float energy = max(brightest, 1.0);
		albedo = energy * clamp(limn_undo_tonemapper(color / energy, tone), vec3(0.0), vec3(1.0));
	}
	albedo /= tone.y;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	albedo = mix(1.055 * pow(max(albedo, vec3(1e-9)), vec3(1.0 / 2.4)) - 0.055, 12.92 * albedo, lessThan(albedo, vec3(0.0031308)));
#endif
	return albedo;
}
