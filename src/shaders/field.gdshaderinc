// Reads a cell's mask and field at one pixel of the view. Pixel centres are whole numbers.
// `grid` and `mask` are the cell's LIMN_CELL_GRID and LIMN_CELL_MASK.

// The point of a shape's outline that is nearest to a pixel.
struct LimnEdge {
	float distance_px; // LIMN_NO_EDGE if none is in reach
	vec2 way; // from the pixel to that point
	ivec2 pixel; // the covered pixel beside it
	bool far_outside; // then the mask need not be asked
	float value; // the blur's disc mean, or the dashes' phase
};

// The shape's depth, or LIMN_UNCOVERED. Reads the composite's `depths`.
float limn_depth_at(vec4 mask, ivec2 pixel) {
	ivec2 local = pixel - limn_pair(mask.x);
	if (any(greaterThanEqual(uvec2(local), uvec2(limn_pair(mask.y))))) {
		return LIMN_UNCOVERED;
	}
	vec4 texel = texelFetch(limn_mask, limn_pair(mask.z) + local, 0);
#if CURRENT_RENDERER == RENDERER_COMPATIBILITY
	return depths.z + limn_mask_decode(texel);
#else
	return limn_mask_depth(texel.r, depths.xy);
#endif
}

int limn_features(vec4 grid) {
	return limn_pair(grid.w).y;
}

bool limn_is_late(int features) {
	return (features & LIMN_FEATURE_LATE) != 0;
}

// Whether this draw must look at a fill. The late one also needs those that lie over its own.
bool limn_fills(int features) {
	return (features & LIMN_FEATURE_FILL) != 0 && (LIMN_LATE == 1 || !limn_is_late(features));
}

vec4 limn_node(vec4 grid, ivec2 node) {
	return texelFetch(limn_field, limn_buffer_texel(limn_whole(grid.z) + node.y * limn_pair(grid.y).x + node.x), 0);
}

// The corners of the part of a square in which a cell may draw; crossed over if there is none.
// The search reaches far enough that a node with no edge in reach has no line in its whole block.
ivec4 limn_inked_part(vec4 grid, ivec4 square) {
	int stride = limn_pair(grid.w).x;
	int shift = limn_lowest_bit(uint(stride));
	int block = max(2 * stride, LIMN_LEAST_BLOCK_PX);
	ivec2 first = limn_pair(grid.x);
	ivec2 last_node = limn_pair(grid.y) - 1;
	ivec4 covered = ivec4(max(square.xy, first), min(square.zw, first + last_node * stride));
	ivec4 part = square.zwxy;
	for (int y = covered.y & -block; y < covered.w && covered.y < covered.w && covered.x < covered.z; y += block) {
		for (int x = covered.x & -block; x < covered.z; x += block) {
			ivec2 node = clamp((ivec2(x, y) + block / 2 - first) >> ivec2(shift), ivec2(0), last_node);
			if (limn_fills(limn_features(grid)) || limn_node(grid, node).x != LIMN_NO_EDGE) {
				part = ivec4(min(part.xy, ivec2(x, y)), max(part.zw, ivec2(x, y) + block));
			}
		}
	}
	return ivec4(max(part.xy, square.xy), min(part.zw, square.zw));
}

float limn_least(vec4 v) {
	return min(min(v.x, v.y), min(v.z, v.w));
}

// The nearest of the edge points that the four nodes around the pixel found. Where those points
// lie together on one stretch of edge, the point between them is nearer still.
LimnEdge limn_nearest_edge(vec4 grid, vec2 pixel) {
	LimnEdge edge = LimnEdge(LIMN_NO_EDGE, vec2(0.0), ivec2(0), false, 0.0);
	float stride = float(limn_pair(grid.w).x);
	vec2 place = (pixel - vec2(limn_pair(grid.x))) / stride;
	ivec2 node = limn_rounded(floor(place));
	if (any(greaterThanEqual(uvec2(node), uvec2(limn_pair(grid.y) - 1)))) {
		return edge;
	}
	vec4 first = limn_node(grid, node);
	if (first.x == LIMN_NO_EDGE) {
		return edge;
	}
	// A node is outside if its edge faces it.
	edge.far_outside = dot(first.xy, limn_edge_offset(first.z)) < 0.0 && length(first.xy) > 1.5 * stride + 3.0;
	// From here on, each vec4 has a component for each node.
	mat4 found = transpose(mat4(first, limn_node(grid, node + ivec2(1, 0)), limn_node(grid, node + ivec2(0, 1)), limn_node(grid, node + 1)));
	vec2 past = fract(place);
	vec4 node_x = vec4(0.0, 1.0, 0.0, 1.0) - past.x;
	vec4 node_y = vec4(0.0, 0.0, 1.0, 1.0) - past.y;
	vec4 shares = abs(node_x.yxyx * node_y.zzxx);
	vec4 covered_x = node_x * stride + found[0];
	vec4 covered_y = node_y * stride + found[1];
	bvec4 vertical = greaterThan(abs(found[2]), vec4(1.5));
	vec4 x = covered_x + mix(found[2], vec4(0.0), vertical);
	vec4 y = covered_y + mix(vec4(0.0), found[2] - 2.0 * sign(found[2]), vertical);
	vec4 squares = x * x + y * y;

	float least = limn_least(squares);
	vec4 best = vec4(covered_x.w, covered_y.w, x.w, y.w);
	best = squares.z == least ? vec4(covered_x.z, covered_y.z, x.z, y.z) : best;
	best = squares.y == least ? vec4(covered_x.y, covered_y.y, x.y, y.y) : best;
	best = squares.x == least ? vec4(covered_x.x, covered_y.x, x.x, y.x) : best;
	edge.pixel = limn_rounded(pixel + best.xy);
	vec2 spread = -vec2(limn_least(x) + limn_least(-x), limn_least(y) + limn_least(-y));
	vec2 between = vec2(dot(x, shares), dot(y, shares));
	bool together = dot(spread, spread) < (1.5 * stride + 2.0) * (1.5 * stride + 2.0);
	edge.way = together && dot(between, between) < least ? between : best.zw;
	edge.distance_px = length(edge.way);
	// A phase wraps around. Disc means this close together never differ by a half.
	edge.value = dot(found[3] - round(found[3] - first.w), shares);
	return edge;
}
