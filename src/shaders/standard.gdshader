// What a BaseMaterial3D does to a surface's shape, written as a shader for the passes to follow.
// The uniforms bear the engine's names, so their values are copied like those of any shader.
// render/standard.c declares texture_albedo and the constants in front of this text.
uniform vec4 albedo : source_color = vec4(1.0);
uniform vec3 uv1_scale = vec3(1.0);
uniform vec3 uv1_offset;
uniform float alpha_scissor_threshold;
uniform float grow;
uniform float fov_override;
uniform int particles_anim_h_frames = 1;
uniform int particles_anim_v_frames = 1;
uniform bool particles_anim_loop;

mat3 facing(mat3 camera, float spin) {
	if (BILLBOARD == BILLBOARD_FIXED_Y) {
		vec3 up = vec3(0.0, 1.0, 0.0);
		return mat3(normalize(cross(up, camera[2])), up, normalize(cross(camera[0], up)));
	}
	vec2 turn = BILLBOARD == BILLBOARD_PARTICLES ? vec2(cos(spin), sin(spin)) : vec2(1.0, 0.0);
	return mat3(camera[0] * turn.x - camera[1] * turn.y, camera[0] * turn.y + camera[1] * turn.x, camera[2]);
}

vec2 flipbook(vec2 uv, float progress) {
	vec2 grid = vec2(ivec2(particles_anim_h_frames, particles_anim_v_frames));
	float count = grid.x * grid.y;
	float frame = floor(progress * count);
	frame = particles_anim_loop ? mod(frame, count) : clamp(frame, 0.0, count - 1.0);
	return (uv + vec2(mod(frame, grid.x), floor((frame + 0.5) / grid.x))) / grid;
}

void vertex() {
	UV = uv1_offset.xy + UV * uv1_scale.xy;
	if (BILLBOARD != BILLBOARD_DISABLED) {
		mat3 basis = mat3(VIEW_MATRIX) * facing(mat3(INV_VIEW_MATRIX), INSTANCE_CUSTOM.x);
		for (int axis = 0; axis < 3; axis++) {
			MODELVIEW_MATRIX[axis].xyz = basis[axis] * (KEEP_SCALE ? length(MODEL_MATRIX[axis].xyz) : 1.0);
		}
	}
	if (BILLBOARD == BILLBOARD_PARTICLES) {
		UV = flipbook(UV, INSTANCE_CUSTOM.z);
	}
	if (GROW) {
		VERTEX += grow * NORMAL;
	}
	if (FIXED_SIZE) {
		VERTEX *= PROJECTION_MATRIX[3].w == 0.0 ? -MODELVIEW_MATRIX[3].z : 1.0 / abs(PROJECTION_MATRIX[1].y);
	}
	if (FOV_OVERRIDE) {
		float zoom = 1.0 / (tan(radians(fov_override) / 2.0) * abs(PROJECTION_MATRIX[1].y));
		PROJECTION_MATRIX[0].x *= zoom;
		PROJECTION_MATRIX[1].y *= zoom;
	}
}

void fragment() {
	vec4 texel = texture(texture_albedo, UV);
	if (MSDF) {
		texel.a = step(0.5, clamp(texel.b, min(texel.r, texel.g), max(texel.r, texel.g)));
	}
	float tint = albedo.a * (VERTEX_COLOR ? COLOR.a : 1.0);
	if (SCISSOR) {
		ALPHA = texel.a * tint;
		ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
	} else {
		// Faint glass keeps its whole shape, until it is gone.
		ALPHA = tint > 0.01 ? texel.a : 0.0;
	}
}
