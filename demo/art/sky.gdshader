// A gradient that lies below the horizon, since the cameras look down on a floating island.
shader_type sky;

uniform vec3 horizon_color : source_color = vec3(0.96, 0.66, 0.52);
uniform vec3 haze_color : source_color = vec3(0.44, 0.36, 0.56);
uniform vec3 deep_color : source_color = vec3(0.12, 0.15, 0.3);

void sky() {
	// The tilt gathers the warmth on the sun's side.
	float from_horizon = abs(EYEDIR.y - 0.18 * EYEDIR.x);
	vec3 color = mix(horizon_color, haze_color, smoothstep(0.0, 0.36, from_horizon));
	COLOR = mix(color, deep_color, smoothstep(0.22, 0.66, from_horizon));
}
