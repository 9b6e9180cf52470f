// One pass of the hull technique, drawn in the user's scene. render/hull_passes.c chooses the passes:
//   LIMN_CLEAR     all of the shell, to reset the stencil
//   LIMN_MARK      the shape itself, not inflated, to fill it or mark it in the stencil
//   LIMN_INSIDE    with LIMN_MARK: only its back faces
//   LIMN_BLEND     in the transparent queue, with LIMN_STENCIL as its stencil modes if defined
//   LIMN_RANGE     left out over surfaces within the merge range
//   LIMN_HIDDEN    only where the scene is in front
//   LIMN_SLIDES    kept out of floors and walls, which needs true bounds
// The mesh's normals are the shell's directions. The colour is linear and premultiplied.
shader_type spatial;
render_mode unshaded, fog_disabled, shadows_disabled;
#if LIMN_MARK && !LIMN_INSIDE
render_mode LIMN_SOURCE_CULL;
#elif LIMN_CLEAR
render_mode cull_disabled;
#else
render_mode cull_front;
#endif
#if LIMN_HIDDEN
render_mode depth_test_inverted;
#endif
#if LIMN_WRITES_DEPTH
render_mode depth_draw_always;
#endif
#ifdef LIMN_STENCIL
stencil_mode LIMN_STENCIL;
#endif
#include "source.gdshaderinc"

uniform highp sampler2D limn_records : filter_nearest;
uniform vec4 limn_color;
uniform vec4 limn_line; // thickness, whether in world units, merge range, whether radial
uniform vec4 limn_limits; // as in LimnPaint
uniform vec3 limn_pulse;
uniform vec3 limn_radial_origin;
uniform vec3 limn_bounds_low; // in mesh space
uniform vec3 limn_bounds_high;
uniform vec3 limn_facing; // in mesh space: the only side from which a sheet shows; else zero
uniform int limn_layers;
uniform int limn_views; // a bit for each view's tag
#if LIMN_RANGE
uniform highp sampler2D limn_scene_depth : hint_depth_texture, filter_nearest;
#endif

varying vec4 limn_ink; // ALBEDO and ALPHA
#if LIMN_INSIDE
varying float limn_toward_eye;
#endif
#if LIMN_SLIDES
#include "hull_slide.gdshaderinc"
#endif

#include "records.gdshaderinc"
#include "paint.gdshaderinc"
#include "tone.gdshaderinc"
#include "../../addons/limn/shaders/hull.gdshaderinc"

// The inverse transpose, up to a positive factor. It is defined for a flattened basis too.
mat3 limn_normal_matrix(mat3 basis) {
	mat3 cofactors = mat3(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
	return cofactors * (dot(basis[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

// In stereo the view space is that of a camera behind both eyes, which also makes the projection's
// [3].w nonzero. EYE_OFFSET does not compile in a mono vertex shader in Compatibility.
vec3 limn_eye_position(mat4 view_from_clip) {
	return view_from_clip[2].xyz / view_from_clip[2].w;
}

// A unit step along a normal, sheared so that it spans the same pixels anywhere on the screen.
vec3 limn_even_step(vec3 normal_view, vec3 to_eye_view) {
	vec3 ray = to_eye_view / max(to_eye_view.z, 1e-6);
	vec3 sheared = normalize(vec3(normal_view.xy, dot(normal_view, ray)));
	return vec3(sheared.xy, 0.0) + sheared.z * ray;
}

LIMN_SOURCE_GLOBALS

void vertex() {
	vec2 limn_viewport_size = VIEWPORT_SIZE;
	mat3 limn_basis = mat3(MODELVIEW_MATRIX);
#include "hull_bend.gdshaderinc"
	vec3 limn_outward = NORMAL;
	vec3 limn_vertex_mesh = VERTEX;
#if LIMN_SOURCE_WORLD_COORDS && !LIMN_SOURCE_SKIPS_TRANSFORM
	limn_outward = NORMAL * mat3(MODEL_MATRIX);
	limn_vertex_mesh = (inverse(MODEL_MATRIX) * vec4(VERTEX, 1.0)).xyz;
#endif
	NORMAL = limn_surface_normal;
	{
		LIMN_SOURCE_VERTEX
	}
#if LIMN_SOURCE_WRITES_POSITION
	vec4 limn_homogeneous = INV_PROJECTION_MATRIX * POSITION;
	vec3 limn_position = limn_homogeneous.xyz / limn_homogeneous.w;
#else
	vec3 limn_position = (LIMN_VIEW_FROM_VERTEX * vec4(VERTEX, 1.0)).xyz;
	limn_basis = mat3(MODELVIEW_MATRIX);
#endif

	int limn_tag = limn_view_tag(CAMERA_VISIBLE_LAYERS);
	vec4 limn_raster = limn_view(limn_tag, LIMN_VIEW_RASTER);
	bool limn_orthogonal = PROJECTION_MATRIX[2].w == 0.0;
	vec3 limn_eye = limn_orthogonal ? vec3(0.0, 0.0, 1.0) : limn_eye_position(INV_PROJECTION_MATRIX) - limn_position;
	float limn_view_height = 2.0 * (limn_orthogonal ? 1.0 : max(limn_eye.z, 0.0)) / abs(PROJECTION_MATRIX[1].y);
	float limn_pixel = limn_view_height / VIEWPORT_SIZE.y;

limn_ink = vec4(limn_albedo(limn_color.rgb / max(limn_color.a, 1e-6), limn_view(limn_tag, LIMN_VIEW_TONE)), limn_color.a);
#if LIMN_BLEND
	limn_ink.a *= limn_presence(limn_pulse, limn_view_time(limn_tag), limn_limits.zw,
			limn_orthogonal ? -limn_position.z : length(limn_position));
#endif
	bool limn_shown = (CAMERA_VISIBLE_LAYERS & uint(limn_layers)) != 0u && ((limn_views >> limn_tag) & 1) != 0;
	limn_shown = limn_shown && dot(limn_normal_matrix(limn_basis) * limn_facing, limn_eye) >= 0.0;

#if LIMN_INSIDE
	limn_toward_eye = dot(limn_normal_matrix(limn_basis) * limn_surface_normal, limn_eye);
#endif
#if LIMN_MARK
	// Forward by enough to pass the depth test against the shape, whichever level of detail it shows.
	limn_position += limn_eye / max(limn_eye.z, 1e-6) * (2.0 * limn_pixel - 1e-4 * limn_position.z);
#else
	vec3 limn_step = normalize(limn_line.w > 0.0
			? limn_basis * limn_radial_direction(limn_vertex_mesh, limn_radial_origin)
			: limn_normal_matrix(limn_basis) * limn_outward);
	float limn_unit = max(limn_view_height / limn_raster.w, 1e-12); // a pixel of `thickness`, in world units
	float limn_width = limn_line.x * limn_unit * (limn_line.y > 0.0 ? limn_unit_px(limn_line.x, 1.0 / limn_unit, limn_limits.xy) : 1.0);
	#if !LIMN_CLEAR
	limn_shown = limn_shown && limn_line.x > 0.0;
#endif
	float limn_frontal = limn_line.w > 0.0 ? 0.0 : dot(limn_step, normalize(limn_eye));
	if (limn_line.y == 0.0) {
		limn_step = limn_eye.z > 0.0 ? limn_even_step(limn_step, limn_eye) : vec3(0.0);
	}
	limn_position += limn_step * limn_width;
	// The front of the shell shows only where a crease turns it inside out. So it goes behind the
	// shape, along its view ray, which leaves it on the same pixels.
	vec3 limn_ray = limn_orthogonal ? limn_eye : limn_eye - limn_step * limn_width;
	if (limn_ray.z > 0.0) {
		limn_position -= limn_ray / limn_ray.z * (2.0 * limn_width * smoothstep(0.0, 0.7, limn_frontal));
	}
#endif

#if LIMN_SLIDES
	mat3 limn_mesh_from_view = abs(determinant(limn_basis)) > 1e-24 ? inverse(limn_basis) : mat3(0.0);
	vec3 limn_mesh_position = limn_mesh_from_view * (limn_position - MODELVIEW_MATRIX[3].xyz);
	vec3 limn_scale = vec3(length(limn_basis[0]), length(limn_basis[1]), length(limn_basis[2]));
	limn_pixel_mesh = vec4(limn_pixel / limn_scale, limn_raster.z);
	limn_below = limn_bounds_low - limn_mesh_position;
	limn_above = limn_mesh_position - limn_bounds_high;
	limn_to_eye = limn_mesh_from_view * (limn_orthogonal ? limn_eye : limn_eye_position(INV_PROJECTION_MATRIX) - limn_position);
	limn_slide_limit = limn_slide_limits(limn_width, (limn_bounds_high - limn_bounds_low) * limn_scale,
			VIEW_MATRIX[1].xyz * limn_basis / limn_scale);
#endif

	POSITION = PROJECTION_MATRIX * vec4(limn_position, 1.0);
	if (!limn_shown) {
		POSITION = vec4(2.0, 2.0, 2.0, 1.0);
	}
}

void fragment() {
#if LIMN_INSIDE
	if (limn_toward_eye > 0.0) {
		discard; // the shell's flap under an open edge, which is no face of the shape
	}
#endif
#if LIMN_SOURCE_CUTS_OUT
	LIMN_FRAGMENT_LOCALS
	vec2 limn_viewport_size = VIEWPORT_SIZE;
	vec4 limn_fragcoord = FRAGCOORD;
	vec2 limn_screen_uv = SCREEN_UV;
	{
		LIMN_SOURCE_FRAGMENT
	}
	if (limn_alpha < limn_alpha_scissor_threshold) {
		discard;
	}
#endif
	float limn_line_depth = limn_depth_from_raw(FRAGCOORD.z, INV_PROJECTION_MATRIX);
#if LIMN_RANGE
	float limn_raw = textureLod(limn_scene_depth, SCREEN_UV, 0.0).r;
	if (limn_raw > 0.0 && limn_merges(limn_line_depth, limn_depth_from_raw(limn_raw, INV_PROJECTION_MATRIX), limn_line.z)) {
		discard;
	}
#endif
#if LIMN_SLIDES
	float limn_nearer = limn_slide(PROJECTION_MATRIX[2].w == 0.0 ? 1.0 : limn_line_depth + limn_eye_position(INV_PROJECTION_MATRIX).z);
	DEPTH = limn_nearer > 0.0 ? min(limn_raw_from_depth(limn_line_depth - limn_nearer, PROJECTION_MATRIX), 1.0) : FRAGCOORD.z;
#endif
	ALBEDO = limn_ink.rgb;
#if LIMN_BLEND
	ALPHA = limn_ink.a;
#endif
}
