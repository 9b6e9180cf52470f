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

// The depth, past the near plane, of the nearest other member of `group` that covers the pixel once
// it is grown by gap_px.
float member_depth(ivec2 cells, int own_at, float group, ivec2 pixel, float gap_px) {
	float nearest = 1e30;
	for (int i = 0; i < cells.y; i++) {
		int at = limn_table(0, cells.x + i);
		vec4 texel = limn_mask_at(limn_record(at + LIMN_CELL_RECT), limn_record(at + LIMN_CELL_STORAGE), pixel);
		if (at != own_at && gap_px != 0.0 && limn_mask_covers(texel) == (gap_px < 0.0)) {
			LimnEdge edge = limn_nearest_edge(limn_record(at + LIMN_CELL_NODES), limn_record(at + LIMN_CELL_SEARCH), vec2(pixel));
			if (edge.distance_px < abs(gap_px)) {
				texel = gap_px < 0.0 ? vec4(0.0) : limn_mask_at(limn_record(at + LIMN_CELL_RECT), limn_record(at + LIMN_CELL_STORAGE), edge.pixel);
			}
		}
		if (at != own_at && limn_mask_covers(texel)) {
			if (limn_record(int(limn_record(at + LIMN_CELL_SEARCH).w) + PAINT_MERGE).x == group) {
				nearest = min(nearest, limn_mask_decode(texel));
			}
		}
	}
	return nearest;
}

// The least depth, past the near plane, that a cell's mask has on a pixel or next to it.
float nearest_around(vec4 rect, vec4 storage, ivec2 pixel) {
	float nearest = 1e30;
	for (int i = 0; i < 9; i++) {
		vec4 texel = limn_mask_at(rect, storage, pixel + ivec2(i % 3, i / 3) - ivec2(1));
		nearest = limn_mask_covers(texel) ? min(nearest, limn_mask_decode(texel)) : nearest;
	}
	return nearest;
}

// Premultiplied. Lines of one group blend as one, so the back one only makes up the difference.
vec4 over(vec4 front, vec4 back, bool one_group) {
	return front + back * (one_group ? max(back.a - front.a, 0.0) / max(back.a, 1e-6) : 1.0 - front.a);
}

void fragment() {
	bool soft = raster.z > 0.0 || any(notEqual(lens.xy, VIEWPORT_SIZE));
	vec2 place = all(equal(lens.xy, VIEWPORT_SIZE)) ? floor(FRAGCOORD.xy) : SCREEN_UV * lens.xy - 0.5;
	place -= jitter_px;
	ivec2 pixel = ivec2(round(place));
	bool orthogonal = PROJECTION_MATRIX[3].w != 0.0;

	float scene_raw = limn_scene_raw(SCREEN_UV);
	LimnScene scene = LimnScene(scene_raw, vec2(0.0), scene_raw, scene_raw);
	bool sampled_around = false;

	vec4 total = vec4(0.0);
	float total_depth = 1e30;
	float last_group = 0.0;
	float tucked_raw = -1.0;
	float filled_raw = 0.0; // in front of every sample that a fill covers
	bool opaque_line = false;
	for (int i = 0; i < int(list.y); i++) {
		if (i < 32 && ((absent >> uint(i)) & 1u) != 0u) {
			continue;
		}
		int at = limn_table(0, int(list.x) + i);
		if (total.a >= 1.0 && limn_record(at + LIMN_CELL_REACH).w > total_depth) {
			break;
		}
		vec4 search = limn_record(at + LIMN_CELL_SEARCH);
		int features = int(search.y);
		LimnEdge edge = limn_nearest_edge(limn_record(at + LIMN_CELL_NODES), search, place);
		if (edge.distance_px == LIMN_NO_EDGE && (features & LIMN_FEATURE_FILL) == 0) {
			continue;
		}
		vec4 rect = limn_record(at + LIMN_CELL_RECT);
		vec4 storage = limn_record(at + LIMN_CELL_STORAGE);
		bool inside = limn_mask_covers(limn_mask_at(rect, storage, pixel));
		float distance_px = inside ? -edge.distance_px - 1e-3 : edge.distance_px;
		// What the pixel stands for: the shape's own surface, or else its nearest edge.
		ivec2 origin = inside ? pixel : edge.pixel;
		float depth = raster.x + limn_mask_decode(limn_mask_at(rect, storage, origin));
		float px_per_world = lens.z / (orthogonal ? 1.0 : depth);

		int paint_at = int(search.w);
		vec4 line = limn_record(paint_at + PAINT_LINE);
		float unit_px = raster.y;
		if (line.y > 0.0) {
			unit_px *= limn_unit_px(line.x, px_per_world / raster.y, limn_record(paint_at + PAINT_LIMITS).xy);
		}
		float width_px = line.x * unit_px;
		float gap_px = clamp(line.w * unit_px, -float(LIMN_MAX_WIDTH_PX) * raster.y, float(LIMN_MAX_WIDTH_PX) * raster.y);
		float blur = (features & LIMN_FEATURE_DISC) != 0 ? edge.value : -1.0;
		vec4 ink = vec4(line_opacity(int(line.z), gap_px, width_px, distance_px, blur, soft));
		bool filled = inside && (features & LIMN_FEATURE_FILL) != 0;
		if (ink.a <= 0.0 && !filled) {
			continue;
		}

		vec4 merge = limn_record(paint_at + PAINT_MERGE);
		if (merge.z > 0.0 && !inside && scene_raw > 0.0 &&
				abs(limn_depth_from_raw(scene_raw, INV_PROJECTION_MATRIX) - depth) < merge.y) {
			continue;
		}

		float edge_raw = limn_tolerant_raw(depth, px_per_world, PROJECTION_MATRIX);
		if ((scene_raw > edge_raw || soft) && !sampled_around) {
			scene = limn_scene_around(SCREEN_UV, 1.0 / VIEWPORT_SIZE, scene_raw);
			sampled_around = true;
		}
		// Right at a soft edge, the scene's depth may be the shape's own.
		float hidden = 0.0;
		if (soft && inside && (filled || scene_raw > edge_raw)) { // or that of a part in the next pixel
			edge_raw = limn_tolerant_raw(raster.x + nearest_around(rect, storage, pixel), px_per_world, PROJECTION_MATRIX);
			filled_raw = max(filled_raw, filled ? edge_raw : 0.0);
		}
		if (scene_raw > edge_raw && !(soft && abs(distance_px) < 1.0 && scene.farthest <= edge_raw)) {
			// A little way in, the shape's depth is steadier than on its rim.
			vec2 inward = inside ? vec2(0.0) : round(2.0 * normalize(vec2(origin) - place));
			vec4 inner = limn_mask_at(rect, storage, origin + ivec2(inward));
			float inner_depth = raster.x + limn_mask_decode(inner);
			bool steadier = limn_mask_covers(inner) && inner_depth < depth + 6.0 / px_per_world;
			hidden = limn_plane_hides(scene, steadier ? limn_tolerant_raw(inner_depth, px_per_world, PROJECTION_MATRIX) : edge_raw,
					(vec2(origin) + (steadier ? inward : vec2(0.0)) - place) * VIEWPORT_SIZE / lens.xy);
		}

		if (filled && hidden > 0.0 && merge.x > 0.0 && list.y > 1.0) { // a group does not hide itself
			float behind = depth - raster.x - member_depth(ivec2(list), at, merge.x, pixel, 0.0);
			filled = behind <= 1e-4 * depth || behind >= merge.y;
		}

		// Before a far background the line goes behind a soft edge, which the depth test then finds on
		// each sample. A curved shape's edge lies some way behind the last pixel of its mask.
		bool tucked = soft && hidden == 0.0 && (features & LIMN_FEATURE_FILL) == 0 && gap_px == 0.0 && distance_px < 1.0 &&
				limn_scene_beyond(SCREEN_UV, 1.0 / VIEWPORT_SIZE) < limn_raw_from_depth(depth + 40.0 / px_per_world, PROJECTION_MATRIX);
		if (tucked && inside && ink.a > 0.0) {
			ink = vec4(line_opacity(int(line.z), 0.0, width_px, 0.0, blur, false));
		}

		if (merge.x > 0.0 && list.y > 1.0 && ink.a > 0.0 &&
				abs(raster.x + member_depth(ivec2(list), at, merge.x, pixel, gap_px) - depth) < merge.y) {
			ink = vec4(0.0);
		}
		vec4 color = paint_color(paint_at + PAINT_COLOR, hidden);
		opaque_line = opaque_line || (color.a >= 1.0 && int(line.z) == LIMN_PROFILE_SOLID && (features & ~LIMN_FEATURE_DASHES) == 0);
		if ((features & LIMN_FEATURE_GRADIENT) != 0 && ink.a > 0.0) {
			ink *= gradient_mean(int(merge.w), distance_px - gap_px, width_px);
		}
		if ((features & LIMN_FEATURE_DASHES) != 0) {
			vec4 dash = limn_record(paint_at + PAINT_DASH);
			ink *= dash_opacity(edge.value - fract(dash.y * limn_view_time(limn_tag) + dash.z), limn_record(at + LIMN_CELL_ROWS).y);
		}
		color *= ink;
		if (filled) {
			color = over(color, paint_color(paint_at + PAINT_FILL, hidden), false);
		}
		if ((features & LIMN_FEATURE_PRESENCE) != 0) {
			vec4 ray = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, 1.0, 1.0);
			color *= limn_presence(limn_record(paint_at + PAINT_PULSE).xyz, limn_view_time(limn_tag),
					limn_record(paint_at + PAINT_LIMITS).zw, orthogonal ? depth : depth * length(ray.xyz / ray.z));
		}
		if (color.a > 0.0) {
			tucked_raw = tucked && total.a == 0.0 ? limn_raw_from_depth(depth + 16.0 / px_per_world, PROJECTION_MATRIX) : -1.0;
			bool one_group = merge.x > 0.0 && merge.x == last_group;
			total = depth < total_depth ? over(color, total, one_group) : over(total, color, one_group);
			total_depth = color.a >= 1.0 || total_depth == 1e30 ? min(total_depth, depth) : total_depth;
			last_group = merge.x;
		}
	}
	if (total.a < 0.002) {
		discard;
	}
	ALBEDO = limn_albedo(total.rgb / total.a, view_tone);
	ALPHA = total.a;
#ifdef LIMN_TRANSPARENT
	// Controls blend a texture as if it were not premultiplied, which would darken the smooth edge.
	float factor = opaque_line && scene_raw == 0.0 ? 1.0 : total.a;
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY // it blends sRGB, and has no PREMUL_ALPHA_FACTOR
	ALBEDO = limn_albedo(total.rgb / total.a * pow((factor + 0.055) / 1.055, 2.4), view_tone);
#else
	PREMUL_ALPHA_FACTOR = factor;
#endif
#endif
	// An opaque line takes its shape's depth, for glass and depth of field. Either kind must pass the
	// depth test on every sample, since occlusion is already decided.
	float passing_raw = max((scene.nearest + length(scene.slope)) * (1.0 + 1e-6) + 2e-7, filled_raw);
	DEPTH = tucked_raw >= 0.0 ? tucked_raw : min(max(passing_raw, total.a > 0.98 ? limn_raw_from_depth(total_depth, PROJECTION_MATRIX) : 0.0), 1.0);
}
