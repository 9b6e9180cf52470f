// Reads a mask, whose red is coverage. Outside it, blends ink by the covered share of a disc.
shader_type canvas_item;
render_mode unshaded;

#ifndef RADIUS_PX
#define RADIUS_PX 4
#endif

uniform sampler2D mask : filter_nearest, repeat_disable;
uniform vec3 ink : source_color;

void fragment() {
	float covered = 0.0;
	float taps = 0.0;
	for (int y = -RADIUS_PX; y <= RADIUS_PX; y++) {
		int reach = int(sqrt(float(RADIUS_PX * RADIUS_PX - y * y)));
		for (int x = -reach; x <= reach; x++) {
			covered += textureLod(mask, UV + vec2(ivec2(x, y)) * SCREEN_PIXEL_SIZE, 0.0).r;
		}
		taps += float(2 * reach + 1);
	}
	COLOR = vec4(ink, covered / taps * (1.0 - textureLod(mask, UV, 0.0).r));
}
