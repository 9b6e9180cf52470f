// How the lines of several cells meet on one pixel. Reads the composite's `list`.

// The depth of the nearest other member of `group` that covers the pixel once it is grown by gap_px.
float member_depth(int own_at, float group, ivec2 pixel, float gap_px) {
	float nearest = LIMN_UNCOVERED;
	for (int i = list.x; i < list.x + list.y; i++) {
		int at = limn_table(0, i);
		vec4 mask = limn_record(at + LIMN_CELL_MASK);
		if (at == own_at || limn_record(limn_whole(mask.w) + PAINT_MERGE).x != group) {
			continue;
		}
		float depth = limn_depth_at(mask, pixel);
		if (gap_px != 0.0 && (depth < LIMN_UNCOVERED) == (gap_px < 0.0)) {
			LimnEdge edge = limn_nearest_edge(limn_record(at + LIMN_CELL_GRID), vec2(pixel));
			if (edge.distance_px < abs(gap_px)) {
				depth = gap_px < 0.0 ? LIMN_UNCOVERED : limn_depth_at(mask, edge.pixel);
			}
		}
		nearest = min(nearest, depth);
	}
	return nearest;
}

// Premultiplied. Lines of one group blend as one, so the back one only makes up the difference.
vec4 over(vec4 front, vec4 back, bool one_group) {
	return front + back * (one_group ? max(back.a - front.a, 0.0) / max(back.a, 1e-6) : 1.0 - front.a);
}
