// Reads a cell's mask and field at one pixel of the view. Pixel centres are whole numbers.

// The point of a shape's outline that is nearest to a pixel.
struct LimnEdge {
	float distance_px; // LIMN_NO_EDGE if none is in reach
	ivec2 pixel; // the covered pixel beside it
	float value; // the blur's disc mean, or the dashes' phase
};

// Black outside the cell.
vec4 limn_mask_at(vec4 rect, vec4 storage, ivec2 pixel) {
	ivec2 local = pixel - ivec2(rect.xy);
	bool within = all(lessThan(uvec2(local), uvec2(rect.zw)));
	return within ? texelFetch(limn_mask, ivec2(storage.xy) + local, 0) : vec4(0.0);
}

vec4 limn_node(vec4 nodes, vec4 search, vec2 node) {
	return texelFetch(limn_field, limn_buffer_texel(int(search.z + node.y * nodes.z + node.x)), 0);
}

// The corners of the part of a tile in which a cell may draw; crossed over if there is none.
// The search reaches far enough that a node with no edge in reach has no line in its whole block.
vec4 limn_inked_part(vec4 nodes, vec4 search, vec4 tile) {
	float block = max(2.0 * search.x, float(LIMN_LEAST_BLOCK_PX));
	vec4 covered = vec4(max(tile.xy, nodes.xy), min(tile.zw, nodes.xy + (nodes.zw - 1.0) * search.x));
	vec4 part = vec4(1e9, 1e9, -1e9, -1e9);
	for (float y = floor(covered.y / block) * block; y < covered.w && covered.x < covered.z; y += block) {
		for (float x = floor(covered.x / block) * block; x < covered.z; x += block) {
			vec2 node = clamp((vec2(x, y) + block / 2.0 - nodes.xy) / search.x, vec2(0.0), nodes.zw - 1.0);
			if ((int(search.y) & LIMN_FEATURE_FILL) != 0 || limn_node(nodes, search, node).x != LIMN_NO_EDGE) {
				part = vec4(min(part.xy, vec2(x, y)), max(part.zw, vec2(x, y) + block));
			}
		}
	}
	return vec4(max(part.xy, tile.xy), min(part.zw, tile.zw));
}

// The nearest of the edge points that the four nodes around the pixel found. Where those points
// lie together on one stretch of edge, the point between them is nearer still.
LimnEdge limn_nearest_edge(vec4 nodes, vec4 search, vec2 pixel) {
	LimnEdge edge = LimnEdge(LIMN_NO_EDGE, ivec2(0), 0.0);
	float stride = search.x;
	vec2 grid = (pixel - nodes.xy) / stride;
	if (any(lessThan(grid, vec2(0.0))) || any(greaterThanEqual(grid, nodes.zw - 1.0))) {
		return edge;
	}
	float first_value = 0.0;
	vec2 between = vec2(0.0);
	vec2 low = vec2(1e9);
	vec2 high = vec2(-1e9);
	for (int i = 0; i < 4; i++) {
		vec2 node = floor(grid) + vec2(ivec2(i & 1, i >> 1));
		vec4 found = limn_node(nodes, search, node);
		vec2 covered = nodes.xy + node * stride + found.xy;
		vec2 to_point = covered + limn_edge_offset(found.z) - pixel;
		vec2 share = 1.0 - abs(grid - node);
		between += to_point * (share.x * share.y);
		// A phase wraps around. Disc means this close together never differ by a half.
		first_value = i == 0 ? found.w : first_value;
		edge.value += (found.w - round(found.w - first_value)) * (share.x * share.y);
		low = min(low, to_point);
		high = max(high, to_point);
		if (found.x != LIMN_NO_EDGE && length(to_point) < edge.distance_px) {
			edge.distance_px = length(to_point);
			edge.pixel = ivec2(covered);
		}
	}
	if (edge.distance_px < LIMN_NO_EDGE && distance(low, high) < 1.5 * stride + 2.0) {
		edge.distance_px = min(edge.distance_px, length(between));
	}
	return edge;
}
