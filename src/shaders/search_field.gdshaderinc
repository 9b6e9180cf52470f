// The column pass: each node's nearest edge among the rows in reach, and the blur's disc mean.

vec4 limn_row(LimnCell cell, int column, int y) {
	return limn_load_row(cell.rows_at + y * cell.node_count.x + column);
}

// Keeps the nearer of `best` and the edges in the row at offset dy. xyz: a field texel's; w: its
// squared distance.
vec4 limn_nearer_edge(vec4 best, vec2 row, float dy) {
	float steps = round(row.y / (2.0 * LIMN_CROSSING_STEPS));
	vec2 crossings = vec2(steps, row.y - 2.0 * LIMN_CROSSING_STEPS * steps) / LIMN_CROSSING_STEPS;
	float x = row.x + abs(crossings.x);
	float squared = x * x + dy * dy;
	if (squared < best.w) {
		best = crossings.x < 0.0 ? vec4(row.x, dy, -crossings.x, squared) : vec4(row.x + 1.0, dy, crossings.x - 1.0, squared);
	}
	float y = dy + abs(crossings.y);
	if (crossings.y != 0.0 && y * y < best.w) {
		best = crossings.y < 0.0 ? vec4(0.0, dy, 2.0 - crossings.y, y * y) : vec4(0.0, dy + 1.0, crossings.y - 3.0, y * y);
	}
	return best;
}

// The covered pixels of row y between two node columns, which may be fractions. Past the outermost
// columns lies only what is empty or cannot reach the screen.
float limn_count_between(LimnCell cell, vec2 columns, int y) {
	vec2 held = clamp(columns, vec2(0.0), vec2(float(cell.node_count.x - 1)));
	ivec2 low = limn_rounded(floor(held));
	ivec2 high = min(low + ivec2(1), ivec2(cell.node_count.x - 1));
	ivec2 at_low = limn_rounded(vec2(limn_row(cell, low.x, y).z, limn_row(cell, low.y, y).z));
	ivec2 at_high = limn_rounded(vec2(limn_row(cell, high.x, y).z, limn_row(cell, high.y, y).z));
	vec2 partial = vec2((at_high - at_low) & ivec2(2047)) * fract(held);
	return float((at_low.y - at_low.x) & 2047) + partial.y - partial.x;
}

float limn_disc_mean(LimnCell cell, int column, int y) {
	float covered = 0.0;
	float area = 0.0;
	int radius = int(cell.blur_radius);
	for (int dy = -radius; dy <= radius; dy++) {
		float half_chord = floor(sqrt(cell.blur_radius * cell.blur_radius - float(dy * dy)) + 1e-4);
		area += 2.0 * half_chord + 1.0;
		if (y + dy >= cell.extent.y && y + dy < cell.extent.w) {
			vec2 ends = vec2(-half_chord, half_chord + 1.0) / float(cell.stride);
			covered += limn_count_between(cell, float(column) + ends, y + dy);
		}
	}
	return covered / area;
}

vec4 limn_search_cell(LimnCell cell, int index) {
	ivec2 node = limn_place_in_rows(index - cell.field_at, cell.node_count.x);
	int column = node.x;
	ivec2 pixel = cell.first_node + node * cell.stride;
	vec2 gap = vec2(limn_gap(cell, pixel));
	if (length(gap) > float(cell.reach_out)) {
		return vec4(LIMN_NO_EDGE, 0.0, 0.0, 0.0);
	}
	bool covered = limn_covered(cell, pixel);
	float reach = float(covered ? cell.reach_in : cell.reach_out);

	// Outward from the node's own row, until no further row can hold anything nearer.
	vec4 best = vec4(LIMN_NO_EDGE, 0.0, 0.0, reach * reach);
	int first = max(cell.extent.y - 1, 0);
	int last = cell.extent.w - 1;
	int farthest = max(pixel.y - first, last - pixel.y + 1);
	for (int d = max(0, max(first - pixel.y, pixel.y - last - 1)); d <= farthest && float(d * d) + gap.x * gap.x < best.w; d++) {
		if (pixel.y + d >= first && pixel.y + d <= last) {
			best = limn_nearer_edge(best, limn_row(cell, column, pixel.y + d).xy, float(d));
		}
		if (pixel.y - d > first && pixel.y - d - 1 <= last) {
			best = limn_nearer_edge(best, limn_row(cell, column, pixel.y - d - 1).xy, float(-d - 1));
		}
	}
	best.w = 0.0;
	if (cell.blur_radius > 0.0 && best.x != LIMN_NO_EDGE) {
		best.w = limn_disc_mean(cell, column, pixel.y);
	}
	if (cell.dash_period > 0.0 && best.x != LIMN_NO_EDGE) {
		best.w = limn_dash_phase(cell, pixel, best.xyz, covered);
	}
	return best;
}
