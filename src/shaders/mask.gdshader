// Draws a proxy into its cell of the mask. Writes mask_code.gdshaderinc's encoding.
// The mask's camera only culls: the projection is the view's, moved to the cell.
shader_type spatial;
render_mode unshaded, fog_disabled, depth_draw_always, LIMN_SOURCE_CULL;
#include "source.gdshaderinc"

uniform highp sampler2D limn_records : filter_nearest;
// Negative where the id is hidden in the transform, which lets shapes share a draw call.
uniform int limn_shape = -1;

varying flat vec4 limn_cell_px; // its corners in the atlas
varying flat vec3 limn_view_corner_px; // xy: where the view's corner falls in the atlas; z: near
varying flat vec2 limn_view_size_px;

#include "records.gdshaderinc"
#include "mask_code.gdshaderinc"
#include "../../addons/limn/shaders/depth.gdshaderinc"

// The inverse of limn_transform_with_id: two bits from each of eight floats.
int limn_id_in_transform(mat4 model) {
	uvec3 x = floatBitsToUint(model[0].xyz) & uvec3(3u);
	uvec3 y = floatBitsToUint(model[1].xyz) & uvec3(3u);
	uvec3 z = floatBitsToUint(model[2].xyz) & uvec3(3u);
	uvec3 rows = x | (y << uvec3(2u)) | (z << uvec3(4u));
	return int(rows.x | (rows.y << 6u) | ((rows.z & 15u) << 12u));
}

// The ALBEDO that puts `value` in the render target. Compatibility passes it through a cubic and a
// power law that are only roughly each other's inverse; Newton's method undoes the cubic.
vec3 limn_albedo_for(vec3 value) {
	vec3 albedo = value;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	vec3 linear = pow((value + 0.055) / 1.055, vec3(2.4));
	for (int i = 0; i < 3; i++) {
		albedo -= (albedo * (albedo * (albedo * 0.305306011 + 0.682171111) + 0.012522878) - linear) /
				(albedo * (albedo * 0.915918033 + 1.364342222) + 0.012522878);
	}
#endif
	return albedo;
}

mat4 limn_view_projection(mat4 mask_projection, int tag) {
	vec4 lens = limn_view(tag, LIMN_VIEW_PROJECTION);
	return mat4(vec4(lens.x, 0.0, 0.0, 0.0), vec4(0.0, -lens.y, 0.0, 0.0), vec4(lens.z, -lens.w, mask_projection[2].zw), mask_projection[3]);
}

LIMN_SOURCE_GLOBALS

void vertex() {
	int limn_tag = limn_view_tag(CAMERA_VISIBLE_LAYERS);
	int limn_id = limn_shape < 0 ? limn_id_in_transform(MODEL_MATRIX) : limn_shape;
	vec4 limn_sizes = limn_view(limn_tag, LIMN_VIEW_SIZES);
	int limn_cell_at = float(limn_id) < limn_sizes.w ? limn_table(limn_whole(limn_sizes.z), limn_id) : 0;
	vec2 limn_atlas_px = VIEWPORT_SIZE;
	float limn_near = limn_depth_from_raw(1.0, INV_PROJECTION_MATRIX);
	vec2 limn_viewport_size = limn_sizes.xy;
	PROJECTION_MATRIX = limn_view_projection(PROJECTION_MATRIX, limn_tag);
	{
		LIMN_SOURCE_VERTEX
	}
#if !LIMN_SOURCE_WRITES_POSITION
	POSITION = PROJECTION_MATRIX * (LIMN_VIEW_FROM_VERTEX * vec4(VERTEX, 1.0));
#endif
	vec4 limn_cell = limn_record(limn_cell_at + LIMN_CELL_MASK);
	vec2 limn_corner = vec2(limn_pair(limn_cell.z));
	limn_cell_px = vec4(limn_corner, limn_corner + vec2(limn_pair(limn_cell.y)));
	limn_view_corner_px = vec3(limn_corner - vec2(limn_pair(limn_cell.x)), limn_near);
	limn_view_size_px = limn_sizes.xy;
	vec2 limn_shift = limn_sizes.xy + 2.0 * limn_view_corner_px.xy - limn_atlas_px;
	POSITION.xy = (POSITION.xy * limn_sizes.xy + limn_shift * POSITION.w) / limn_atlas_px;
	if (limn_cell_at == 0) {
		POSITION = vec4(2.0, 2.0, 2.0, 1.0);
	}
}

void fragment() {
#if LIMN_SOURCE_CUTS_OUT
	LIMN_FRAGMENT_LOCALS
	vec2 limn_viewport_size = limn_view_size_px;
	vec4 limn_fragcoord = vec4(FRAGCOORD.xy - limn_view_corner_px.xy, FRAGCOORD.zw);
	mat4 limn_projection_matrix = limn_view_projection(PROJECTION_MATRIX, limn_view_tag(CAMERA_VISIBLE_LAYERS));
	mat4 limn_inv_projection_matrix = inverse(limn_projection_matrix);
	bool limn_front_facing = FRONT_FACING;
	vec2 limn_screen_uv = limn_fragcoord.xy / limn_viewport_size;
	{
		LIMN_SOURCE_FRAGMENT
	}
	if (LIMN_IS_CUT) {
		discard;
	}
#endif
	if (any(lessThan(FRAGCOORD.xy, limn_cell_px.xy)) || any(greaterThan(FRAGCOORD.xy, limn_cell_px.zw))) {
		discard;
	}
	ALPHA = 1.0; // the transparent queue has no depth prepass, which would draw it all twice
	ALBEDO = limn_albedo_for(limn_mask_encode(
			limn_depth_from_raw(FRAGCOORD.z, INV_PROJECTION_MATRIX) - limn_view_corner_px.z));
}
