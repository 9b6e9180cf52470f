// Draws a view's screen outlines into the user's scene, as quads over the tiles that they reach.
// Each tile has a list of cells, nearest first, and all their lines are blended here, at once.
// Colours are linear until the end.
// A blended shape would cover its own fill and inner line, so a second draw, LIMN_LATE, has those.
shader_type spatial;
render_mode unshaded, cull_disabled, fog_disabled;
#if LIMN_LATE
render_mode depth_draw_never;
#else
render_mode depth_draw_always;
#endif
#if LIMN_TRANSPARENT // the view is a texture with no background
render_mode blend_premul_alpha;
#endif

uniform highp sampler2D limn_records : filter_nearest;
uniform highp sampler2D limn_mask : filter_nearest;
uniform highp sampler2D limn_field : filter_nearest;
uniform highp sampler2D limn_scene_depth : hint_depth_texture, filter_nearest, repeat_disable;
uniform int limn_tag;

varying flat ivec4 list; // x: its first entry, counted from the start of the records; y: its length; zw: the quad's middle
varying flat uvec4 present; // for each quarter of the quad, a bit for each of the list's first cells that may draw in it
// The first cell that may draw, which is most often the only one. No fragment then waits for its record.
varying flat ivec2 lead; // its place in the list, and its record
varying flat vec4 lead_grid;
varying flat vec4 lead_mask;
varying flat vec4 raster; // xy: how far a zoom or temporal antialiasing shifts the scene; zw: as LIMN_VIEW_RASTER's xy
varying flat vec3 depths; // the view's LIMN_VIEW_DEPTHS
varying flat vec3 lens; // xy: the view's size, in the plan's pixels; z: pixels per world unit, at depth 1
varying flat vec4 view_tone;

#include "records.gdshaderinc"
#include "../../addons/limn/shaders/depth.gdshaderinc"
#include "mask_code.gdshaderinc"
#include "buffers.gdshaderinc"
#include "field.gdshaderinc"
#include "occlusion.gdshaderinc"
#include "spot.gdshaderinc"
#include "line.gdshaderinc"
#include "group.gdshaderinc"
#include "layer.gdshaderinc"
#include "tone.gdshaderinc"

// The mesh's vertices hold a corner, 0 or 1 in x and y, and the quad's number in z. Each tile has
// four quads, which shrink to where the search found a line. Most of a tile is none.
void vertex() {
	vec4 tiles = limn_view(limn_tag, LIMN_VIEW_TILES);
	vec2 size = limn_view(limn_tag, LIMN_VIEW_SIZES).xy;
	int quad = limn_whole(VERTEX.z);
	ivec4 part = ivec4(1, 1, 0, 0);
	vec2 uv = vec2(0.0);
	if (float(quad / 4) < tiles.y && limn_view_tag(CAMERA_VISIBLE_LAYERS) == limn_tag) {
		vec4 tile = limn_record(limn_whole(tiles.x) + quad / 4);
		int quarter_px = limn_whole(tiles.z) / 4;
		ivec2 middle = limn_rounded(tile.xy) + quarter_px * (2 * ivec2(quad & 1, (quad >> 1) & 1) + 1);
		ivec4 whole = ivec4(middle - quarter_px, middle + quarter_px);
		list = ivec4(limn_whole(tile.z), limn_whole(tile.w), middle);
		part = list.y > 32 ? whole : whole.zwxy;
		uvec4 cells = uvec4(0u);
		for (int i = 0; i < min(list.y, 32); i++) {
			vec4 grid = limn_record(limn_table(0, list.x + i) + LIMN_CELL_GRID);
			for (int quarter = 0; quarter < 4; quarter++) {
				ivec2 corner = whole.xy + quarter_px * ivec2(quarter & 1, quarter >> 1);
				ivec4 inked = limn_inked_part(grid, ivec4(corner, corner + quarter_px));
				if (inked.x < inked.z) {
					cells |= uvec4(equal(ivec4(quarter), ivec4(0, 1, 2, 3))) << uvec4(uint(i));
					if (LIMN_LATE == 0 || limn_is_late(limn_features(grid))) {
						part = ivec4(min(part.xy, inked.xy), max(part.zw, inked.zw));
					}
				}
			}
		}
		present = cells;
		lead.x = limn_lowest_bit(cells.x | cells.y | cells.z | cells.w) & 31;
		lead.y = limn_table(0, list.x + min(lead.x, list.y - 1));
		lead_grid = limn_record(lead.y + LIMN_CELL_GRID);
		lead_mask = limn_record(lead.y + LIMN_CELL_MASK);
		raster.zw = limn_view(limn_tag, LIMN_VIEW_RASTER).xy;
		depths = limn_view(limn_tag, LIMN_VIEW_DEPTHS).xyz;
		view_tone = limn_view(limn_tag, LIMN_VIEW_TONE);
		vec4 projection = limn_view(limn_tag, LIMN_VIEW_PROJECTION);
		// Physics interpolation draws with a field of view that the camera does not tell.
		vec2 zoom = abs(vec2(PROJECTION_MATRIX[0].x, PROJECTION_MATRIX[1].y)) / projection.xy;
		float zoomed = step(3e-4, distance(zoom, vec2(1.0)));
		lens = vec3(zoomed > 0.0 ? size / zoom : size, projection.y * size.y / 2.0);
		vec4 ahead = PROJECTION_MATRIX[3] - PROJECTION_MATRIX[2];
		vec2 shift = (lens.xy - size + ahead.xy / ahead.w * lens.xy + projection.zw * vec2(1.0, -1.0) * size) / 2.0;
		raster.xy = max(raster.w, zoomed) * shift;
		uv = (mix(vec2(part.xy), vec2(part.zw), VERTEX.xy) + zoomed * shift) / lens.xy;
	}
	POSITION = part.x < part.z ? vec4(uv * 2.0 - 1.0, 0.5, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}

// The first place in the list, from `from` on, whose cell may draw.
int next_present(uint cells, int from) {
	uint rest = from < 32 ? cells >> uint(from) : 1u;
	return rest == 0u ? 32 : from + limn_lowest_bit(rest);
}

void fragment() {
	bool resampled = any(notEqual(lens.xy, VIEWPORT_SIZE));
	float scene_raw = limn_scene_raw(SCREEN_UV);
	Pixel pixel = Pixel((resampled ? SCREEN_UV * lens.xy - 0.5 : floor(FRAGCOORD.xy)) - raster.xy, SCREEN_UV, VIEWPORT_SIZE,
			raster.w > 0.0 || resampled, scene_raw, PROJECTION_MATRIX, VIEW_MATRIX[1].xyz);
	LimnScene scene = LimnScene(false, scene_raw, vec2(0.0), scene_raw, scene_raw);

	Layer total = Layer(vec4(0.0), LIMN_UNCOVERED, 0.0, false, -1.0, 0.0, false);
	Layer earlier = total; // what the first draw has put on the pixel
	uvec2 upper_or_lower = pixel.place.y + 0.5 < float(list.w) ? present.xy : present.zw;
	uint cells = pixel.place.x + 0.5 < float(list.z) ? upper_or_lower.x : upper_or_lower.y;
	for (int i = next_present(cells, 0); i < list.y; i = next_present(cells, i + 1)) {
		int at = lead.y;
		if (i != lead.x) {
			at = limn_table(0, list.x + i);
		}
		bool opaque = total.color.a >= 1.0;
		if (opaque && limn_record(at + LIMN_CELL_DASHES).w > total.depth) {
			break;
		}
		Layer layer = layer_of(at, pixel, scene, opaque ? total.depth : LIMN_UNCOVERED);
		if (layer.color.a > 0.0) {
			if (LIMN_LATE == 1 && !layer.late) {
				earlier = stacked(earlier, layer);
			} else {
				total = stacked(total, layer);
			}
		}
	}
	if (LIMN_LATE == 1 && earlier.depth < total.depth) {
		total.color *= 1.0 - earlier.color.a;
	}
	if (total.color.a < 0.002) {
		discard;
	}
	ALBEDO = limn_albedo(total.color.rgb / total.color.a, view_tone);
	ALPHA = total.color.a;
#if LIMN_TRANSPARENT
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
	float tolerance_raw = pixel.soft ? limn_tolerance_raw(total.depth, px_per_world_at(total.depth, pixel), PROJECTION_MATRIX) : 0.0;
	float passing_raw = max(limn_scene_front(scene, tolerance_raw), total.covering_raw);
	DEPTH = total.tucked_raw >= 0.0 ? total.tucked_raw : min(max(passing_raw, total.color.a > 0.98 ? limn_raw_from_depth(total.depth, PROJECTION_MATRIX) : 0.0), 1.0);
}
