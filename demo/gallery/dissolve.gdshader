// Burns a mesh away from the top and back again, by discarding fragments.
shader_type spatial;
render_mode cull_disabled;

uniform vec3 albedo : source_color = vec3(0.27, 0.39, 0.6);
uniform vec3 ember : source_color = vec3(1.0, 0.5, 0.15);

varying vec3 position_mesh;

void vertex() {
	position_mesh = VERTEX;
}

void fragment() {
	vec3 p = position_mesh * 7.0;
	float noise = dot(sin(p), cos(p.zxy * 1.13));
	float margin = 0.25 + 0.45 * sin(TIME * 0.9 - 0.6) - position_mesh.y + 0.3 * noise;
	if (margin < 0.0) {
		discard;
	}
	ALBEDO = albedo;
	EMISSION = ember * 2.0 * (1.0 - smoothstep(0.02, 0.1, margin));
}
