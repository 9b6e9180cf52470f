// Draws a view's screen outlines into the user's scene, as quads over the tiles that they reach.
// Each tile has a list of cells, nearest first, and all their lines are blended here, at once.
// Colours are linear until the end.
shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled, depth_draw_always;
#ifdef LIMN_TRANSPARENT // the view is a texture with no background
render_mode blend_premul_alpha;
#endif

uniform highp sampler2D limn_records : filter_nearest;
uniform highp sampler2D limn_mask : filter_nearest;
uniform highp sampler2D limn_field : filter_nearest;
uniform highp sampler2D limn_scene_depth : hint_depth_texture, filter_nearest, repeat_disable;
uniform int limn_tag;

varying flat vec2 list; // x: its first entry, counted from the start of the records; y: its length
varying flat uint absent; // a bit for each of the list's first cells that draws nothing in this quad
varying flat vec4 raster; // the view's LIMN_VIEW_RASTER
varying flat vec3 lens; // xy: the view's size; z: pixels per world unit, at depth 1
varying flat vec4 view_tone;
varying flat vec2 jitter_px; // how far temporal antialiasing shifts the scene on this frame

#include "records.gdshaderinc"
#include "../../addons/limn/shaders/depth.gdshaderinc"
#include "mask_code.gdshaderinc"
#include "buffers.gdshaderinc"
#include "field.gdshaderinc"
#include "occlusion.gdshaderinc"
#include "line.gdshaderinc"
#include "group.gdshaderinc"
#include "layer.gdshaderinc"
#include "tone.gdshaderinc"

// The mesh's vertices hold a corner, 0 or 1 in x and y, and the quad's number in z. Each tile has
// four quads, which shrink to where the search found a line. Most of a tile is none.
void vertex() {
	vec4 tables = limn_view(limn_tag, LIMN_VIEW_TABLES);
	vec2 size = limn_view(limn_tag, LIMN_VIEW_SIZES).xy;
	int quad = int(VERTEX.z);
	vec4 part = vec4(1e9, 1e9, -1e9, -1e9);
	if (quad / 4 < int(tables.w) && limn_view_tag(CAMERA_VISIBLE_LAYERS) == limn_tag) {
		vec4 tile = limn_record(int(tables.z) + quad / 4);
		float side = limn_view(limn_tag, LIMN_VIEW_CHUNK_COUNTS).w / 2.0;
		vec2 corner = tile.xy + side * vec2(ivec2(quad & 1, (quad >> 1) & 1));
		uint none = 0u;
		for (int i = 0; i < min(int(tile.w), 32); i++) {
			int at = limn_table(0, int(tile.z) + i);
			vec4 inked = limn_inked_part(limn_record(at + LIMN_CELL_NODES), limn_record(at + LIMN_CELL_SEARCH), vec4(corner, corner + side));
			none |= inked.x < inked.z ? 0u : 1u << uint(i);
			part = vec4(min(part.xy, inked.xy), max(part.zw, inked.zw));
		}
		part = tile.w > 32.0 ? vec4(corner, corner + side) : part;
		list = tile.zw;
		absent = none;
		raster = limn_view(limn_tag, LIMN_VIEW_RASTER);
		view_tone = limn_view(limn_tag, LIMN_VIEW_TONE);
		vec4 projection = limn_view(limn_tag, LIMN_VIEW_PROJECTION);
		lens = vec3(size, projection.y * size.y / 2.0);
		vec4 ahead = PROJECTION_MATRIX[3] - PROJECTION_MATRIX[2];
		jitter_px = raster.z * (ahead.xy / ahead.w + projection.zw * vec2(1.0, -1.0)) * size / 2.0;
	}
	POSITION = part.x < part.z ? vec4(mix(part.xy, part.zw, VERTEX.xy) / size * 2.0 - 1.0, 0.5, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}

void fragment() {
	bool resampled = any(notEqual(lens.xy, VIEWPORT_SIZE));
	float scene_raw = limn_scene_raw(SCREEN_UV);
	Pixel pixel = Pixel((resampled ? SCREEN_UV * lens.xy - 0.5 : floor(FRAGCOORD.xy)) - jitter_px, SCREEN_UV, VIEWPORT_SIZE,
			raster.z > 0.0 || resampled, scene_raw, PROJECTION_MATRIX, INV_PROJECTION_MATRIX);
	LimnScene scene = LimnScene(false, scene_raw, vec2(0.0), scene_raw, scene_raw);

	Layer total = Layer(vec4(0.0), 1e30, 0.0, false, -1.0, 0.0);
	for (int i = 0; i < int(list.y); i++) {
		if (i < 32 && ((absent >> uint(i)) & 1u) != 0u) {
			continue;
		}
		int at = limn_table(0, int(list.x) + i);
		if (total.color.a >= 1.0 && limn_record(at + LIMN_CELL_REACH).w > total.depth) {
			break;
		}
		Layer layer = layer_of(at, pixel, scene);
		if (layer.color.a > 0.0) {
			total = stacked(total, layer);
		}
	}
	if (total.color.a < 0.002) {
		discard;
	}
	ALBEDO = limn_albedo(total.color.rgb / total.color.a, view_tone);
	ALPHA = total.color.a;
#ifdef LIMN_TRANSPARENT
	// Controls blend a texture as if it were not premultiplied, which would darken the smooth edge.
	float factor = total.opaque_line && scene_raw == 0.0 ? 1.0 : total.color.a;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY // it blends sRGB, and has no PREMUL_ALPHA_FACTOR
	ALBEDO = limn_albedo(total.color.rgb / total.color.a * pow((factor + 0.055) / 1.055, 2.4), view_tone);
#else
	PREMUL_ALPHA_FACTOR = factor;
#endif
#endif
	// An opaque line takes its shape's depth, for glass and depth of field. Either kind must pass the
	// depth test on every sample, since occlusion is already decided.
	float passing_raw = max((scene.nearest + length(scene.slope)) * (1.0 + 1e-6) + 2e-7, total.covering_raw);
	DEPTH = total.tucked_raw >= 0.0 ? total.tucked_raw : min(max(passing_raw, total.color.a > 0.98 ? limn_raw_from_depth(total.depth, PROJECTION_MATRIX) : 0.0), 1.0);
}
