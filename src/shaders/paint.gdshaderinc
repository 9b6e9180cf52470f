// The parts of a style that both techniques apply alike.

// Pixels of `thickness` for one of the style's units.
// limits: the least and the greatest width, in those pixels.
float limn_unit_px(float thickness, float unclamped_px, vec2 limits) {
	return thickness > 0.0 ? clamp(thickness * unclamped_px, limits.x, limits.y) / thickness : unclamped_px;
}

// pulse: cycles a second, phase in cycles, and amount. fade: the distance at which it begins, and
// its length, or 0 for none.
float limn_presence(vec3 pulse, float time, vec2 fade, float distance_to_eye) {
	float dip = 0.5 - 0.5 * cos(TAU * fract(pulse.x * time + pulse.y));
	return (1.0 - pulse.z * dip) * (fade.y > 0.0 ? clamp(1.0 - (distance_to_eye - fade.x) / fade.y, 0.0, 1.0) : 1.0);
}
