// How the lines of several cells meet on one pixel. Reads the composite's `list`.

// The depth, past the near plane, of the nearest other member of `group` that covers the pixel once
// it is grown by gap_px.
float member_depth(int own_at, float group, ivec2 pixel, float gap_px) {
	float nearest = 1e30;
	for (int i = 0; i < int(list.y); i++) {
		int at = limn_table(0, int(list.x) + i);
		vec4 search = limn_record(at + LIMN_CELL_SEARCH);
		if (at == own_at || limn_record(int(search.w) + PAINT_MERGE).x != group) {
			continue;
		}
		vec4 rect = limn_record(at + LIMN_CELL_RECT);
		vec4 storage = limn_record(at + LIMN_CELL_STORAGE);
		vec4 texel = limn_mask_at(rect, storage, pixel);
		if (gap_px != 0.0 && limn_mask_covers(texel) == (gap_px < 0.0)) {
			LimnEdge edge = limn_nearest_edge(limn_record(at + LIMN_CELL_NODES), search, vec2(pixel));
			if (edge.distance_px < abs(gap_px)) {
				texel = gap_px < 0.0 ? vec4(0.0) : limn_mask_at(rect, storage, edge.pixel);
			}
		}
		nearest = limn_mask_covers(texel) ? min(nearest, limn_mask_decode(texel)) : nearest;
	}
	return nearest;
}

// Premultiplied. Lines of one group blend as one, so the back one only makes up the difference.
vec4 over(vec4 front, vec4 back, bool one_group) {
	return front + back * (one_group ? max(back.a - front.a, 0.0) / max(back.a, 1e-6) : 1.0 - front.a);
}
