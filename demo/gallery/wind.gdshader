// Bends vertex-coloured plants, most at their tips.
shader_type spatial;

void vertex() {
	VERTEX.x += VERTEX.y * VERTEX.y * (0.1 + 0.12 * sin(TIME * 2.2 + VERTEX.x * 2.0));
}

void fragment() {
	ALBEDO = OUTPUT_IS_SRGB ? COLOR.rgb : pow(COLOR.rgb, vec3(2.2));
}
