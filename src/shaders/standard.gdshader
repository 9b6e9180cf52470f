// What a BaseMaterial3D does to a surface's shape, written as a shader for the passes to follow.
// The uniforms bear the engine's names, so their values are copied like those of any shader.
// render/standard.c declares texture_albedo and the constants in front of this text, and fills
// the LIMN_SOURCE_ gaps.
uniform vec4 albedo : source_color = vec4(1.0);
uniform vec3 uv1_scale = vec3(1.0);
uniform vec3 uv1_offset;
uniform float uv1_blend_sharpness = 1.0;
uniform float msdf_pixel_range = 1.0;
uniform float msdf_outline_size;
uniform float distance_fade_min;
uniform float distance_fade_max;
uniform float point_size;
uniform float z_clip_scale;
uniform float alpha_scissor_threshold;
uniform float alpha_antialiasing_edge;
uniform ivec2 albedo_texture_size;
uniform float grow;
uniform float fov_override;
uniform int particles_anim_h_frames = 1;
uniform int particles_anim_v_frames = 1;
uniform bool particles_anim_loop;

varying vec3 plane_uvs;
varying vec3 plane_weights;

mat3 facing(mat3 camera, float spin) {
	if (FIXED_Y) {
		vec3 up = vec3(0.0, 1.0, 0.0);
		return mat3(normalize(cross(up, camera[2])), up, normalize(cross(camera[0], up)));
	}
	vec2 turn = PARTICLE ? vec2(cos(spin), sin(spin)) : vec2(1.0, 0.0);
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
	if (TRIPLANAR) {
		plane_uvs = (WORLD_TRIPLANAR ? (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz : VERTEX) * uv1_scale + uv1_offset;
		plane_uvs.y *= -1.0;
		plane_weights = pow(abs(WORLD_TRIPLANAR ? MODEL_NORMAL_MATRIX * NORMAL : NORMAL), vec3(uv1_blend_sharpness));
		plane_weights /= plane_weights.x + plane_weights.y + plane_weights.z;
	}
	if (BILLBOARD) {
		mat3 basis = mat3(VIEW_MATRIX) * facing(mat3(INV_VIEW_MATRIX), INSTANCE_CUSTOM.x);
		for (int axis = 0; axis < 3; axis++) {
			MODELVIEW_MATRIX[axis].xyz = basis[axis] * (KEEP_SCALE ? length(MODEL_MATRIX[axis].xyz) : 1.0);
		}
	}
	if (PARTICLE) {
		UV = flipbook(UV, INSTANCE_CUSTOM.z);
	}
	if (GROW) {
		VERTEX += grow * NORMAL;
	}
	if (FIXED_SIZE) {
		float depth = IS_MULTIVIEW ? length(MODELVIEW_MATRIX[3].xyz) : -MODELVIEW_MATRIX[3].z;
		VERTEX *= PROJECTION_MATRIX[3].w == 0.0 ? depth : 1.0 / abs(PROJECTION_MATRIX[1].y);
	}
	if (FOV_OVERRIDE) {
		float zoom = 1.0 / (tan(radians(fov_override) / 2.0) * abs(PROJECTION_MATRIX[1].y));
		PROJECTION_MATRIX[0].x *= zoom;
		PROJECTION_MATRIX[1].y *= zoom;
	}
	LIMN_SOURCE_VERTEX
}

vec4 albedo_at(vec2 uv, vec3 uvs, vec3 weights) {
	if (TRIPLANAR) {
		return weights.x * texture(texture_albedo, vec2(-uvs.z, uvs.y)) +
				weights.y * texture(texture_albedo, uvs.xz) + weights.z * texture(texture_albedo, uvs.xy);
	}
	vec4 texel = texture(texture_albedo, uv);
	if (MSDF) {
		float field = clamp(texel.b, min(texel.r, texel.g), max(texel.r, texel.g));
		field = OUTPUT_IS_SRGB ? field : 1.055 * pow(field, 1.0 / 2.4) - 0.055; // the sampler took it for a colour
		float rim = min(msdf_outline_size, msdf_pixel_range / 2.0 - 1.0) / msdf_pixel_range;
		float range_px = max(dot(msdf_pixel_range / vec2(textureSize(texture_albedo, 0)), 0.5 / fwidth(uv)), 1.0);
		float ramp = msdf_outline_size > 0.0 ? (min(field, texel.a) - 0.5 + rim) * range_px : (field - 0.5) * range_px + 0.5;
		return vec4(vec3(1.0), clamp(ramp, 0.0, 1.0));
	}
	return texel;
}

void fragment() {
	vec4 texel = CUTS_OUT ? albedo_at(LIMN_SOURCE_FRAGMENT, plane_uvs, plane_weights) : vec4(1.0);
	float tint = CUTS_OUT ? ALPHA * albedo.a * (VERTEX_COLOR ? COLOR.a : 1.0) : 1.0;
	if (ADDITIVE) { // black adds nothing
		float brightness = max(texel.r, max(texel.g, texel.b));
		texel.a *= OUTPUT_IS_SRGB ? brightness : pow(brightness, 1.0 / 2.2);
	}
	if (FADE) {
		float range = FADE_AS_ONE ? length(VIEW_MATRIX * MODEL_MATRIX[3]) : length(VERTEX); // with w, as in the engine
		tint *= step(0.05, (range - distance_fade_min) / (distance_fade_max - distance_fade_min));
	}
	if (SCISSOR) {
		ALPHA = texel.a * tint;
		ALPHA_SCISSOR_THRESHOLD = alpha_scissor_threshold;
		ALPHA_ANTIALIASING_EDGE = SMOOTH_CUT ? alpha_antialiasing_edge : -1.0;
		ALPHA_TEXTURE_COORDINATE = UV * vec2(albedo_texture_size);
	} else {
		// Faint glass keeps its whole shape, until it is gone.
		ALPHA = tint > 0.01 ? texel.a : 0.0;
		ALPHA_SCISSOR_THRESHOLD = 0.1;
	}
}
