// What one cell draws on one pixel. Reads the composite's varyings.

struct Layer {
	vec4 color; // premultiplied
	float depth;
	float group;
	bool opaque_line; // translucent only along its smooth edge
	float tucked_raw; // the depth at which it goes behind a soft edge; negative if it does not
	float covering_raw; // the least raw depth that it must write
	bool late; // it belongs to the late draw
};

float presence_of(int paint_at, Spot spot, Pixel pixel) {
	vec4 projection = limn_view(limn_tag, LIMN_VIEW_PROJECTION);
	vec2 ray = ((pixel.uv * 2.0 - 1.0) * vec2(1.0, -1.0) + projection.zw) / projection.xy;
	return limn_presence(limn_record(paint_at + PAINT_PULSE).xyz, limn_view_time(limn_tag), limn_record(paint_at + PAINT_LIMITS).zw,
			pixel.clip_from_view[3].w != 0.0 ? spot.depth : spot.depth * length(vec3(ray, 1.0)));
}

// scene: sampled here on first need, and kept for the pixel's other cells.
// opaque_depth: that of an opaque line on the pixel, behind which nothing shows.
Layer layer_of(int at, Pixel pixel, inout LimnScene scene, float opaque_depth) {
	Layer layer = Layer(vec4(0.0), 0.0, 0.0, false, -1.0, 0.0, false);
	vec4 grid = lead_grid;
	if (at != lead.y) {
		grid = limn_record(at + LIMN_CELL_GRID);
	}
	int features = limn_features(grid);
	bool has_fill = limn_fills(features);
	LimnEdge edge = limn_nearest_edge(grid, pixel.place);
	if (edge.distance_px == LIMN_NO_EDGE && !has_fill) {
		return layer;
	}
	vec4 mask = lead_mask;
	if (at != lead.y) {
		mask = limn_record(at + LIMN_CELL_MASK);
	}
	Spot spot = spot_of(mask, edge, pixel);
	layer.late = spot.inside && limn_is_late(features);
	if (spot.depth >= opaque_depth || (LIMN_LATE == 0 && layer.late)) {
		return layer;
	}
	int paint_at = limn_whole(spot.mask.w);
	Band band = band_of(paint_at, spot.px_per_world, raster.z, (features & LIMN_FEATURE_DISC) != 0 ? edge.value : -1.0);
	vec4 ink = vec4(line_opacity(band, spot.distance_px, pixel.soft));
	bool filled = has_fill && spot.inside;
	if (ink.a <= 0.0 && !filled) {
		return layer;
	}
	vec4 merge = vec4(0.0);
	if ((features & (LIMN_FEATURE_MERGES | LIMN_FEATURE_GRADIENT)) != 0) {
		merge = limn_record(paint_at + PAINT_MERGE);
	}
	if (merge.z > 0.0 && !spot.inside && pixel.scene_raw > 0.0 &&
			abs(limn_mask_depth(pixel.scene_raw, depths.xy) - spot.depth) < merge.y) {
		return layer;
	}

	float spot_raw = limn_tolerant_raw(spot.depth, spot.px_per_world, pixel.clip_from_view);
	if (pixel.soft && spot.inside && (filled || pixel.scene_raw > spot_raw)) { // it may see a part in the next pixel
		spot_raw = limn_tolerant_raw(nearest_around(spot), spot.px_per_world, pixel.clip_from_view);
		layer.covering_raw = filled ? spot_raw : 0.0;
	}
	if (LIMN_LATE == 1) { // a blended shape may have written a depth that the scene's copy lacks
		layer.covering_raw = spot_raw;
	}
	float bump_px = min(band.width_px, 24.0);
	LimnWay way = LimnWay(0.0, vec2(0.0), 0.0, 0.0);
	if (pixel.scene_raw > spot_raw) {
		vec2 to_spot = vec2(spot.origin) - pixel.place;
		way = limn_way(pixel.scene_raw, spot_raw, pixel.uv, to_spot / lens.xy, length(to_spot), (6.0 + bump_px) * raw_per_px(spot, pixel));
	}
	bool in_doubt = way.end_raw > spot_raw || way.drop.x - way.drop.y > way.least_drop;
	if ((in_doubt || pixel.soft) && !scene.sampled) {
		scene = limn_scene_around(pixel.uv, 1.0 / pixel.view_size_px, pixel.scene_raw);
	}
	float hidden = 0.0;
	if (in_doubt) {
		hidden = hidden_share(spot, spot_raw, bump_px, way, pixel, scene);
	}
	if (pixel.soft && hidden == 0.0 && (features & LIMN_FEATURE_FILL) == 0 && band.gap_px == 0.0 && spot.distance_px < 1.0) {
		layer.tucked_raw = tucked_raw_of(spot, pixel);
		ink = layer.tucked_raw >= 0.0 && spot.inside ? vec4(line_opacity(band, 0.0, false)) : ink;
		layer.covering_raw = limn_raw_from_depth(spot.depth - 8.0 / spot.px_per_world, pixel.clip_from_view);
	}

	if (merge.x > 0.0 && list.y > 1) {
		ivec2 here = limn_rounded(pixel.place);
		if (filled && hidden > 0.0) { // a group does not hide itself
			float behind = spot.depth - member_depth(at, merge.x, here, 0.0);
			filled = behind <= 1e-4 * spot.depth || behind >= merge.y;
		}
		if (ink.a > 0.0 && abs(member_depth(at, merge.x, here, band.gap_px) - spot.depth) < merge.y) {
			ink = vec4(0.0);
		}
	}

	vec4 color = paint_color(paint_at + PAINT_COLOR, hidden);
	layer.opaque_line = color.a >= 1.0 && band.profile == LIMN_PROFILE_SOLID &&
			(features & (LIMN_FEATURE_FILL | LIMN_FEATURE_GRADIENT | LIMN_FEATURE_PRESENCE)) == 0;
	if ((features & LIMN_FEATURE_GRADIENT) != 0 && ink.a > 0.0) {
		ink *= gradient_mean(limn_whole(merge.w), spot.distance_px - band.gap_px, band.width_px);
	}
	if ((features & LIMN_FEATURE_DASHES) != 0) {
		vec4 dash = limn_record(paint_at + PAINT_DASH);
		ink *= dash_opacity(edge.value - fract(dash.y * limn_view_time(limn_tag) + dash.z), limn_record(at + LIMN_CELL_DASHES).x);
	}
	color *= ink;
	if (filled) {
		color = over(color, paint_color(paint_at + PAINT_FILL, hidden), false);
	}
	if ((features & LIMN_FEATURE_PRESENCE) != 0) {
		color *= presence_of(paint_at, spot, pixel);
	}
	// Water behind the line may be drawn after it. Past half opacity, to lose the water is the lesser fault.
	if (band.profile == LIMN_PROFILE_SOLID && ink.a > 0.98 && color.a > 0.5 && color.a < 1.0) {
		layer.covering_raw = max(layer.covering_raw, limn_raw_from_depth(spot.depth, pixel.clip_from_view));
	}
	layer.color = color;
	layer.depth = spot.depth;
	layer.group = merge.x;
	return layer;
}

// The two together. Its depth is that of the nearest opaque layer, or else of the first.
Layer stacked(Layer total, Layer layer) {
	bool first = total.color.a == 0.0;
	bool one_group = layer.group > 0.0 && layer.group == total.group;
	bool in_front = layer.depth < total.depth - 1e-4 * abs(total.depth); // by more than rounding
	return Layer(in_front ? over(layer.color, total.color, one_group) : over(total.color, layer.color, one_group),
			first || layer.color.a >= 1.0 ? min(total.depth, layer.depth) : total.depth, layer.group,
			total.opaque_line || layer.opaque_line, first ? layer.tucked_raw : -1.0, max(total.covering_raw, layer.covering_raw), layer.late);
}
