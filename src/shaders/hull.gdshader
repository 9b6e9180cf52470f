// One pass of the hull technique, drawn in the user's scene. render/hull_passes.c chooses the passes:
//   LIMN_CLEAR     all of the shell, to reset the stencil
//   LIMN_MARK      the shape itself, not inflated, to fill it or mark it in the stencil
//   LIMN_INSIDE    with LIMN_MARK: only its back faces
//   LIMN_RIM       only the shell of faces that look at the eye, from both sides
//   LIMN_BLEND     in the transparent queue, with LIMN_STENCIL as its stencil modes if defined
//   LIMN_RANGE     left out over surfaces within the merge range
//   LIMN_HIDDEN    only where the scene is in front
//   LIMN_SLIDES    kept out of floors and walls, which needs true bounds
//   LIMN_LIFTS     with LIMN_SLIDES: by vertex
// The mesh's normals are the shell's directions. The colour is linear and premultiplied.
shader_type spatial;
render_mode unshaded, fog_disabled, shadows_disabled;
#if LIMN_MARK && !LIMN_INSIDE
render_mode LIMN_SOURCE_CULL;
#elif LIMN_CLEAR || LIMN_RIM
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
uniform vec3 limn_flat_sides; // as in LimnHullTraits
uniform bool limn_thin_side; // likewise
uniform int limn_layers;
uniform int limn_views; // a bit for each view's tag
#if LIMN_RANGE
uniform highp sampler2D limn_scene_depth : hint_depth_texture, filter_nearest;
#endif

// ALBEDO and ALPHA. Only a fade with distance varies it, and a lifted line has none.
#if LIMN_LIFTS
varying flat vec4 limn_ink;
#else
varying vec4 limn_ink;
#endif
#define LIMN_SELECTS ((LIMN_MARK && LIMN_SHELL) || LIMN_RIM)
#if LIMN_SELECTS
varying float limn_left_out; // where it is positive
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

// Zero from behind the eye.
vec3 limn_unit_depth(vec3 to_eye_view) {
	return to_eye_view.z > 0.0 ? to_eye_view / to_eye_view.z : vec3(0.0);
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
#if LIMN_MARK
	// The shell slides a little way through the sides of the bounds, and would show on a thin one.
	vec3 limn_to_side = min(limn_vertex_mesh - limn_bounds_low, limn_bounds_high - limn_vertex_mesh);
	vec3 limn_near_side = step(limn_to_side, vec3(LIMN_THIN_SIDE * distance(limn_bounds_low, limn_bounds_high)));
	bool limn_in_side = LIMN_INSIDE == 1 && limn_thin_side && dot(limn_near_side, step(0.7, abs(normalize(limn_surface_normal)))) > 0.0;
#endif
#if LIMN_MARK && LIMN_SHELL
	// The underside of an open piece is no face of the shape.
	limn_left_out = dot(normalize(NORMAL), normalize(limn_surface_normal)) < -0.9998 && !limn_in_side ? 1.0 : -1.0;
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
	mat3 limn_normal_basis = limn_normal_matrix(limn_basis);
	limn_shown = limn_shown && dot(limn_normal_basis * limn_facing, limn_eye) >= 0.0;

#if LIMN_MARK
	// Forward by enough to pass the depth test against the shape, whichever level of detail it shows.
	// A back face must only pass the floor that it lies on, and not the front of a thin part.
	float limn_share = LIMN_INSIDE == 1 ? 0.01 : 1.0;
	if (limn_in_side) {
		limn_share = 1.0 / max(abs(dot(normalize(limn_normal_basis * limn_surface_normal), normalize(limn_eye))), 0.1);
	}
	limn_position += limn_unit_depth(limn_eye) * (2.0 * limn_pixel - 1e-4 * limn_position.z) * limn_share;
#else
	vec3 limn_step = normalize(limn_line.w > 0.0
			? limn_basis * limn_radial_direction(limn_vertex_mesh, limn_radial_origin)
			: limn_normal_basis * limn_outward);
	float limn_unit = max(limn_view_height / limn_raster.z, 1e-12); // a pixel of `thickness`, in world units
	float limn_width = limn_line.x * limn_unit * (limn_line.y > 0.0 ? limn_unit_px(limn_line.x, 1.0 / limn_unit, limn_limits.xy) : 1.0);
#if !LIMN_CLEAR
	limn_shown = limn_shown && limn_line.x > 0.0;
#endif
	float limn_frontal = limn_line.w > 0.0 ? 0.0 : dot(limn_step, normalize(limn_eye));
	if (limn_line.y == 0.0) {
		limn_step = limn_eye.z > 0.0 ? limn_even_step(limn_step, limn_eye) : vec3(0.0);
	}
	vec3 limn_offset = limn_step * limn_width;
	// The front of the shell shows only where a crease turns it inside out. So it goes behind the
	// shape, along its view ray, which leaves it on the same pixels.
	float limn_converges = float(!limn_orthogonal);
	vec3 limn_ray = limn_unit_depth(limn_eye - limn_converges * limn_offset);
	limn_offset -= limn_ray * (2.0 * limn_width * smoothstep(0.0, 0.7, limn_frontal));
#if LIMN_RIM
	// This pass draws the front too, which must then be behind its own face at any slant.
	vec3 limn_face = normalize(limn_normal_basis * limn_surface_normal);
	limn_left_out = -dot(limn_face, limn_ray);
	limn_offset -= limn_ray * (max(dot(limn_offset, limn_face), 0.0) / max(-limn_left_out, 0.05) + limn_pixel);
#endif

#if LIMN_SLIDES
	vec3 limn_scale = vec3(length(limn_basis[0]), length(limn_basis[1]), length(limn_basis[2]));
	// Times a vector in view space, these give its length along each axis of the mesh.
	float limn_volume = dot(limn_basis[0], limn_normal_basis[0]);
	vec3 limn_stretch = limn_volume > 1e-24 ? limn_scale / limn_volume : vec3(0.0);
	mat3 limn_axes = mat3(limn_normal_basis[0] * limn_stretch.x, limn_normal_basis[1] * limn_stretch.y, limn_normal_basis[2] * limn_stretch.z);
	vec3 limn_size = (limn_bounds_high - limn_bounds_low) * limn_scale;
	vec3 limn_from_middle = (limn_position - MODELVIEW_MATRIX[3].xyz) * limn_axes - (limn_bounds_low + limn_bounds_high) / 2.0 * limn_scale;
	vec3 limn_limit = limn_slide_limits(limn_width, limn_size, VIEW_MATRIX[1].xyz * limn_basis / max(limn_scale, vec3(1e-20)));
#if LIMN_LIFTS
	// Within 30 degrees of edge-on, a vertex may be the one that gives the line its width.
	float limn_gap = limn_frontal < -0.5 ? 0.9 * limn_width / -limn_frontal : 1e20;
	vec2 limn_lifted = limn_lift(limn_from_middle, limn_offset * limn_axes, limn_ray * limn_axes, limn_size, limn_limit, limn_gap, limn_pixel);
	limn_offset = limn_offset * limn_lifted.x + limn_ray * limn_lifted.y;
#else
	limn_place = vec4(limn_from_middle + limn_offset * limn_axes, limn_pixel);
	limn_to_eye.xyz = (limn_eye - limn_converges * limn_offset) * limn_axes;
	limn_to_eye.w = (limn_orthogonal ? PROJECTION_MATRIX[2].z : 1.0 / INV_PROJECTION_MATRIX[2].w) / (1.0 - LIMN_NDC_FAR);
	limn_half_size = vec4(limn_size / 2.0, limn_raster.y);
	limn_slide_limit = limn_limit;
#endif
#endif
	limn_position += limn_offset;
#endif

	POSITION = PROJECTION_MATRIX * vec4(limn_position, 1.0);
	if (!limn_shown) {
		POSITION = vec4(2.0, 2.0, 2.0, 1.0);
	}
}

void fragment() {
#if LIMN_SELECTS
	if (limn_left_out > 0.0) {
		discard;
	}
#endif
#if LIMN_SOURCE_CUTS_OUT
	LIMN_FRAGMENT_LOCALS
	vec2 limn_viewport_size = VIEWPORT_SIZE;
	vec4 limn_fragcoord = FRAGCOORD;
	mat4 limn_projection_matrix = PROJECTION_MATRIX;
	mat4 limn_inv_projection_matrix = INV_PROJECTION_MATRIX;
	bool limn_front_facing = LIMN_MARK == 0 || FRONT_FACING; // a shell's back stands for the shape's front
	vec2 limn_screen_uv = SCREEN_UV;
	{
		LIMN_SOURCE_FRAGMENT
	}
	if (LIMN_IS_CUT) {
		discard;
	}
#endif
#if LIMN_RANGE
	float limn_line_depth = limn_depth_from_raw(FRAGCOORD.z, INV_PROJECTION_MATRIX);
	float limn_raw = textureLod(limn_scene_depth, SCREEN_UV, 0.0).r;
	if (limn_raw > 0.0 && limn_merges(limn_line_depth, limn_depth_from_raw(limn_raw, INV_PROJECTION_MATRIX), limn_line.z)) {
		discard;
	}
#endif
#if LIMN_SLIDES && !LIMN_LIFTS
	DEPTH = limn_slid_raw(FRAGCOORD, PROJECTION_MATRIX[2].w == 0.0);
#endif
	ALBEDO = limn_ink.rgb;
#if LIMN_BLEND
	ALPHA = limn_ink.a;
#endif
}
