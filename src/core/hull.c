/* Face f has corners 3f to 3f + 2, and a corner also names the edge that leaves it. The ring of
 * faces around a vertex is cut into wedges, each of which moves along its angle-weighted normal
 * (Thürmer and Wüthrich 1998). A cut opens an arc of directions. Ribbons join the arcs at the two
 * ends of an edge, and a fan fills the loop of arcs around a vertex. */
#include "core/hull.h"

#include "core/bounds.h"
#include "core/weld.h"

/* A bend is the distance between two faces' normals, 2 sin(angle / 2), negative where concave. */
#define BEND_SOFT 0.56F   /* 33 degrees */
#define BEND_HARD 0.845F  /* 50 degrees */
#define BEND_FLIPPED 2.0F /* 180 degrees */
#define COS_SPREAD 0.86F  /* the least share of the width that a wedge should give a face */
#define COS_STEP 0.56F    /* 56 degrees: a longer arc is halved, so its chord keeps 0.88 */
#define COS_FOLD (-0.5F)  /* beyond 120 degrees, an arc's ends do not tell which way it runs */
#define COS_SMOOTH 0.64F  /* 50 degrees */
#define TURN 6.2831853F

#define SHEET_OPENING 0.3F /* the share of its own area by which a piece is open, to be a sheet */
#define NOTICED_OPENING 5e-3F /* an area, in the weld's unit space */
#define BOTTOM 1e-3F          /* a height there */

/* These keep the time linear on pathological meshes. */
enum { MAX_EDGE_FACES = 8, MAX_SPLIT_DEPTH = 6, MAX_COPIES_SEARCHED = 32 };
enum { BALANCING_ROUNDS = 12 };

typedef struct Face {
	LimnVec3 normal; /* zero if the face has no area and no neighbour to borrow from */
	int surface;
	bool surveyed, in_sheet;
} Face;

typedef struct Corner {
	int source; /* the vertex, counted through all surfaces */
	int twin;   /* the edge that runs the other way, or -1 at an open edge */
	int wedge;  /* in Builder.wedges, or -1 until the corner's ring is done */
	int under;  /* the wedge of its ring's underside, plus one */
	bool traced;
} Corner;

/* Runs from a face's direction to its neighbour's. */
typedef struct Arc {
	LimnVec3 from, middle, to;
} Arc;

/* One face of a ring. Its bend is at the edge that it shares with the slot before. */
typedef struct Slot {
	int corner; /* -1 for the underside, which closes the ring at an open edge */
	int wedge;
	LimnVec3 normal;
	float angle, bend, weight;
	Arc arc;
} Slot;

typedef struct Output {
	int first_source;
	LIMN_ARRAY(int) older; /* per shell vertex: the copy of its source before it, plus one */
} Output;

typedef struct Builder {
	LimnHullSurface *shells; /* borrowed */
	Output *outputs;         /* per surface */
	int *newest;             /* per source: its latest shell vertex, plus one */
	int (*edge_arcs)[2];     /* per edge: the arcs at its start and end, plus one */
	LimnWeld weld;
	LIMN_ARRAY(Face) faces;
	LIMN_ARRAY(Corner) corners;
	LIMN_ARRAY(Arc) arcs;
	LIMN_ARRAY(Slot) ring;
	LIMN_ARRAY(LimnVec3) wedges, loop;
	bool ok; /* cleared for good when memory runs out */
} Builder;

static const LimnVec3 ZERO = {0, 0, 0}, UP = {0, 1, 0};

static bool same(LimnVec3 a, LimnVec3 b) {
	return a.x == b.x && a.y == b.y && a.z == b.z;
}

static LimnVec3 unit_or(LimnVec3 v, LimnVec3 fallback) {
	float length = limn_length(v);
	return length > 1e-12F ? limn_scale(v, 1 / length) : fallback;
}

/* The middle is `from` where the arc is short. Both sides of an arc halve it to the same bits,
 * which is what keeps the shell closed. */
static Arc arc_between(LimnVec3 from, LimnVec3 to) {
	float cosine = limn_dot(from, to);
	bool halve = cosine < COS_STEP && cosine > -0.999F;
	return (Arc){from, halve ? unit_or(limn_add(from, to), from) : from, to};
}

static int next(int corner) {
	return corner % 3 == 2 ? corner - 2 : corner + 1;
}

/* Negative for a negative corner. */
static int previous(int corner) {
	return corner % 3 == 0 ? corner + 2 : corner - 1;
}

static int point_of(const Builder *b, int corner) {
	return b->weld.ids.items[b->corners.items[corner].source];
}

static LimnVec3 along(const Builder *b, int edge) {
	const LimnVec3 *points = b->weld.points.items;
	return limn_sub(points[point_of(b, next(edge))], points[point_of(b, edge)]);
}

/* In the face's plane, away from the face. Zero for no edge. */
static LimnVec3 outward(const Builder *b, int edge) {
	return edge < 0 ? ZERO
	                : unit_or(limn_cross(b->faces.items[edge / 3].normal, along(b, edge)), ZERO);
}

static float bend_between(const Builder *b, int edge, int twin) {
	LimnVec3 own = b->faces.items[edge / 3].normal, other = b->faces.items[twin / 3].normal;
	float bend = limn_length(limn_sub(own, other));
	float side = limn_dot(limn_cross(own, along(b, edge)), other);
	/* Faces that lie back to back have no side to tell by. */
	return bend > 1.9999F ? BEND_FLIPPED : side > 0 ? bend : side < 0 ? -bend : 0;
}

/* Lists the triangles and welds the vertices they use: a stray one must not set the tolerance. */
static bool gather(Builder *b, const LimnMeshView *surfaces, int surface_count) {
	LIMN_ARRAY(LimnVec3) used = {0};
	bool ok = true;
	for (int s = 0; ok && s < surface_count; s++) {
		const LimnMeshView *mesh = &surfaces[s];
		int first = b->outputs[s].first_source = used.count;
		int count = (mesh->indices ? mesh->index_count : mesh->vertex_count) / 3 * 3;
		for (int i = 0; ok && i < mesh->vertex_count; i++)
			ok = LIMN_PUSH(used, (LimnVec3){NAN, NAN, NAN});
		for (int i = 0; ok && i < count; i++) {
			int index = mesh->indices ? mesh->indices[i] : i;
			ok =
			    used.items && index >= 0 && index < mesh->vertex_count &&
			    LIMN_PUSH(b->corners, (Corner){.source = first + index, .twin = -1, .wedge = -1}) &&
			    (i % 3 || LIMN_PUSH(b->faces, (Face){.surface = s}));
			if (ok)
				used.items[first + index] = mesh->positions[index];
		}
	}
	ok = ok && limn_weld_create(&b->weld, used.items, used.count);
	LIMN_FREE(used);
	return ok;
}

/* Drops the faces that welding collapses. Slivers stay, since their neighbours meet through them.
 */
static void find_normals(Builder *b) {
	int kept = 0;
	for (int c = 0; c < b->corners.count; c += 3) {
		int p = point_of(b, c), q = point_of(b, c + 1), r = point_of(b, c + 2);
		if (p < 0 || q < 0 || r < 0 || p == q || q == r || r == p)
			continue;
		LimnVec3 u = along(b, c), v = along(b, c + 2), normal = limn_cross(u, v);
		float reach = sqrtf(limn_max(limn_dot(u, u), limn_dot(v, v)));
		bool sliver = limn_length(normal) < reach * b->weld.tolerance / 4;
		b->faces.items[kept / 3] = (Face){.normal = sliver ? ZERO : unit_or(normal, ZERO),
		                                  .surface = b->faces.items[c / 3].surface};
		for (int k = 0; k < 3; k++)
			b->corners.items[kept++] = b->corners.items[c + k];
	}
	b->corners.count = kept;
	b->faces.count = kept / 3;
}

/* Pairs edges that join the same two points, least convex first. That follows the outside where
 * solids touch, and keeps each side of a double-sided sheet to itself. */
static void pair_group(Builder *b, const int *edges, int count) {
	Corner *corners = b->corners.items;
	for (int pairs = 0; pairs < count / 2; pairs++) {
		int best_e = -1, best_t = -1;
		float least = INFINITY;
		for (int i = 0; i < count; i++)
			for (int j = 0; j < i; j++) {
				int e = edges[i], t = edges[j];
				if (corners[e].twin >= 0 || corners[t].twin >= 0 ||
				    point_of(b, e) == point_of(b, t))
					continue;
				float bend = count > 2 ? bend_between(b, e, t) : 0;
				if (bend < least)
					least = bend, best_e = e, best_t = t;
			}
		if (best_e < 0)
			return;
		corners[best_e].twin = best_t;
		corners[best_t].twin = best_e;
	}
}

/* Sorts the edges into chains by their lower point, and those by the higher one. A link is an edge
 * plus one. */
static bool find_twins(Builder *b) {
	int point_count = b->weld.points.count;
	int *links = limn_calloc(b->corners.count + 3 * (size_t)point_count + 1, sizeof *links);
	if (!links)
		return false;
	int *by_low = links + b->corners.count, *by_high = by_low + point_count;
	int *highs = by_high + point_count;
	for (int e = 0; e < b->corners.count; e++) {
		int low = limn_mini(point_of(b, e), point_of(b, next(e)));
		links[e] = by_low[low];
		by_low[low] = e + 1;
	}
	for (int low = 0; low < point_count; low++) {
		int high_count = 0;
		while (by_low[low]) {
			int e = by_low[low] - 1, high = limn_maxi(point_of(b, e), point_of(b, next(e)));
			if (!by_high[high])
				highs[high_count++] = high;
			by_low[low] = links[e];
			links[e] = by_high[high];
			by_high[high] = e + 1;
		}
		for (int i = 0; i < high_count; i++)
			for (int *head = &by_high[highs[i]]; *head;) {
				int edges[MAX_EDGE_FACES], count = 0;
				for (; *head && count < MAX_EDGE_FACES; *head = links[*head - 1])
					edges[count++] = *head - 1;
				pair_group(b, edges, count);
			}
	}
	free(links);
	return true;
}

/* A sliver joins the face across its longest edge, so a hard edge that it lies on stays hard. */
static void lend_normals(Builder *b) {
	Face *faces = b->faces.items;
	for (int f = 0; f < b->faces.count; f++) {
		float longest = same(faces[f].normal, ZERO) ? 0 : INFINITY;
		for (int e = 3 * f; e < 3 * f + 3 && longest < INFINITY; e++) {
			int twin = b->corners.items[e].twin;
			float length = limn_length(along(b, e));
			if (twin >= 0 && length > longest && !same(faces[twin / 3].normal, ZERO))
				longest = length, faces[f].normal = faces[twin / 3].normal;
		}
	}
}

/* Follows the open edges around an opening, and returns its area. Sets `open` if it shows the
 * inside from above. */
static float trace_opening(Builder *b, int edge, bool *open) {
	Corner *corners = b->corners.items;
	LimnHullSurface *shell = &b->shells[b->faces.items[edge / 3].surface];
	LimnVec3 twice_area = ZERO;
	float top = 0;
	while (!corners[edge].traced) {
		corners[edge].traced = true;
		LimnVec3 point = b->weld.points.items[point_of(b, edge)];
		twice_area = limn_add(twice_area, limn_cross(point, along(b, edge)));
		top = limn_max(point.y, top);
		for (edge = next(edge); corners[edge].twin >= 0;)
			edge = next(corners[edge].twin);
	}
	float area = limn_length(twice_area) / 2;
	if (area > NOTICED_OPENING && top > BOTTOM)
		shell->open = *open = true;
	shell->open_below |= area > NOTICED_OPENING && top <= BOTTOM;
	return area;
}

/* Whether a face lies in a side of the bounds, and looks out of them. */
static bool is_flush(const Builder *b, int face, LimnBox bounds) {
	LimnVec3 normal = b->faces.items[face].normal,
	         point = b->weld.points.items[point_of(b, 3 * face)];
	LimnVec3 farthest = {normal.x > 0 ? bounds.high.x : 0, normal.y > 0 ? bounds.high.y : 0,
	                     normal.z > 0 ? bounds.high.z : 0};
	return limn_dot(limn_sub(farthest, point), normal) < BOTTOM;
}

/* Measures each connected piece, to find the sheets and the ways to see the mesh's inside. */
static bool survey(Builder *b) {
	Face *faces = b->faces.items;
	int *piece = limn_calloc((size_t)b->faces.count + 1, sizeof *piece);
	float volume = 0;
	LimnBox bounds = LIMN_EMPTY_BOX;
	LIMN_EACH(point, b->weld.points)
		bounds = limn_box_with(bounds, *point);
	for (int first = 0; piece && first < b->faces.count; first++) {
		int count = !faces[first].surveyed;
		float area = 0, opening = 0, flush_area = 0;
		bool open = false;
		piece[0] = first;
		faces[first].surveyed = true;
		for (int i = 0; i < count; i++) {
			int c = 3 * piece[i];
			LimnVec3 twice_area = limn_cross(along(b, c), along(b, c + 2));
			area += limn_length(twice_area) / 2;
			flush_area += is_flush(b, piece[i], bounds) ? limn_length(twice_area) / 2 : 0;
			volume += limn_dot(twice_area, b->weld.points.items[point_of(b, c)]) / 6;
			for (int edge = c; edge < c + 3; edge++) {
				int twin = b->corners.items[edge].twin;
				if (twin < 0)
					opening += trace_opening(b, edge, &open);
				else if (!faces[twin / 3].surveyed)
					faces[piece[count++] = twin / 3].surveyed = true;
			}
		}
		for (int i = 0; i < count; i++) {
			faces[piece[i]].in_sheet = opening > SHEET_OPENING * area;
			b->shells[faces[piece[i]].surface].open_and_flush |=
			    open && flush_area > NOTICED_OPENING;
		}
	}
	if (volume < -1e-3F) /* it is inside out, as a room is */
		b->shells[faces[0].surface].open = true;
	free(piece);
	return piece != NULL;
}

/* Appends an index to the copy of the corner's source that moves in this direction. */
static void add_index(Builder *b, int corner, LimnVec3 direction) {
	int surface = b->faces.items[corner / 3].surface, source = b->corners.items[corner].source;
	LimnHullSurface *shell = &b->shells[surface];
	Output *output = &b->outputs[surface];
	int link = b->newest[source];
	for (int i = 0; b->ok && link && !same(shell->directions.items[link - 1], direction); i++)
		link = i < MAX_COPIES_SEARCHED ? output->older.items[link - 1] : 0;
	if (!link) {
		b->ok = b->ok && LIMN_PUSH(output->older, b->newest[source]) &&
		        LIMN_PUSH(shell->sources, source - output->first_source) &&
		        LIMN_PUSH(shell->directions, direction) && LIMN_PUSH(shell->under, false);
		link = b->newest[source] = shell->directions.count;
	}
	b->ok = b->ok && LIMN_PUSH(shell->indices, link - 1);
}

/* The triangle from corner v to an arc at corner u. The two may be the same corner. */
static void add_triangle(Builder *b, int v, LimnVec3 tip, int u, LimnVec3 from, LimnVec3 to) {
	if (same(from, to) || (u == v && (same(tip, from) || same(tip, to))))
		return;
	add_index(b, v, tip);
	add_index(b, u, from);
	add_index(b, u, to);
}

/* Joins an arc at corner u to one at corner v. */
static void add_ribbon(Builder *b, int u, Arc at_u, int v, Arc at_v) {
	if (same(at_u.from, at_u.middle) && same(at_v.from, at_v.middle)) {
		add_triangle(b, v, at_v.from, u, at_u.from, at_u.to);
		add_triangle(b, u, at_u.to, v, at_v.to, at_v.from);
		return;
	}
	add_ribbon(b, u, arc_between(at_u.from, at_u.middle), v, arc_between(at_v.from, at_v.middle));
	add_ribbon(b, u, arc_between(at_u.middle, at_u.to), v, arc_between(at_v.middle, at_v.to));
}

static void add_fan_slice(Builder *b, int corner, LimnVec3 hub, Arc rim) {
	if (same(rim.from, rim.middle)) {
		add_ribbon(b, corner, arc_between(hub, rim.from), corner, arc_between(hub, rim.to));
		return;
	}
	add_fan_slice(b, corner, hub, arc_between(rim.from, rim.middle));
	add_fan_slice(b, corner, hub, arc_between(rim.middle, rim.to));
}

/* Fills, and overwrites, a clockwise loop of directions whose last repeats its first. */
static void add_fan(Builder *b, int corner, LimnVec3 *loop, int length) {
	/* Where the loop doubles back, as on a cylinder's rim, the ribbons already meet. */
	int count = 0;
	for (int i = 0; i < length; i++)
		if (count > 1 && same(loop[count - 2], loop[i]))
			count--;
		else if (count == 0 || !same(loop[count - 1], loop[i]))
			loop[count++] = loop[i];
	while (count > 3 && same(loop[1], loop[count - 2]))
		loop++, count -= 2;
	if (--count < 3)
		return;
	/* The directions cancel around a needle's tip; the loop's vector area does not. */
	LimnVec3 hub = ZERO;
	for (int i = 0; i < count; i++)
		hub = limn_add(limn_add(hub, loop[i]), limn_scale(limn_cross(loop[i + 1], loop[i]), 0.5F));
	hub = unit_or(hub, loop[0]);
	bool small = true;
	for (int i = 0; i < count; i++)
		small = small && limn_dot(hub, loop[i]) > COS_SPREAD;
	for (int i = 0; i < count; i++)
		add_fan_slice(b, corner, small ? loop[0] : hub, arc_between(loop[i], loop[i + 1]));
}

static LimnVec3 mean_normal(const Slot *slots, int count) {
	LimnVec3 sum = ZERO;
	for (int i = 0; i < count; i++)
		sum = limn_add(sum, limn_scale(slots[i].normal, slots[i].weight));
	return unit_or(sum, unit_or(slots[0].normal, UP));
}

/* In a concave corner the mean favours the widest face. Weight moves to those that it starves. */
static LimnVec3 balanced_normal(Slot *slots, int count, LimnVec3 mean) {
	for (int round = 0; round < BALANCING_ROUNDS; round++) {
		for (int i = 0; i < count; i++)
			slots[i].weight *= 1.5F - limn_dot(slots[i].normal, mean);
		mean = mean_normal(slots, count);
	}
	return mean;
}

/* Makes one wedge of a run of slots, or more if they curve too far, as at a cone's tip. */
static void add_wedges(Builder *b, Slot *slots, int count, int depth) {
	LimnVec3 direction = mean_normal(slots, count);
	float worst = 1, convexity = 0, best_score = 0;
	int cut = 0;
	for (int i = 0; i < count; i++) {
		slots[i].wedge = b->wedges.count;
		worst = limn_min(limn_dot(slots[i].normal, direction), worst);
		convexity += i ? limn_max(slots[i].bend, 0) : 0;
		/* Sharp edges near the middle make the best cuts. The half breaks ties. */
		float score = slots[i].bend * limn_min((float)i, (float)(count - i) + 0.5F);
		if (score > best_score)
			best_score = score, cut = i;
	}
	if (worst < COS_SPREAD && convexity > BEND_SOFT && depth < MAX_SPLIT_DEPTH) {
		add_wedges(b, slots, cut, depth + 1);
		add_wedges(b, slots + cut, count - cut, depth + 1);
	} else {
		b->ok = b->ok && LIMN_PUSH(b->wedges, worst > 0 && worst < COS_SMOOTH
		                                          ? balanced_normal(slots, count, direction)
		                                          : direction);
	}
}

/* Opens an arc at each cut in a ring, and fills the loop that they make. */
static void add_arcs(Builder *b, Slot *slots, int count) {
	Arc *folds[2];
	int fold_count = 0;
	float total_angle = 0;
	for (int i = 0; i < count; i++) {
		Slot *slot = &slots[i], *before = &slots[(i + count - 1) % count];
		slot->arc = arc_between(b->wedges.items[slot->wedge], b->wedges.items[before->wedge]);
		total_angle += slot->angle;
		if (slot->bend < BEND_FLIPPED && limn_dot(slot->arc.from, slot->arc.to) > COS_FOLD)
			continue;
		LimnVec3 out = limn_add(outward(b, slot->corner), outward(b, previous(before->corner)));
		slot->arc.middle = unit_or(out, slot->arc.middle);
		folds[fold_count++ % 2] = &slot->arc;
	}
	/* Like two faces, two stretches of a sheet's edge share a direction unless they meet at a hard
	 * convex corner. */
	if (fold_count == 2 &&
	    (total_angle > TURN || limn_dot(folds[0]->middle, folds[1]->middle) > COS_SMOOTH))
		folds[0]->middle = folds[1]->middle =
		    unit_or(limn_add(folds[0]->middle, folds[1]->middle), folds[0]->middle);

	b->loop.count = 0;
	b->ok = LIMN_PUSH(b->loop, slots[0].arc.to);
	for (int i = 0; b->ok && i < count; i++) {
		const Slot *slot = &slots[i], *before = &slots[(i + count - 1) % count];
		if (slot->wedge == before->wedge)
			continue;
		Arc arc = slot->arc, reversed = {arc.to, arc.middle, arc.from};
		b->ok = LIMN_PUSH(b->loop, arc.middle) && LIMN_PUSH(b->loop, arc.from) &&
		        LIMN_PUSH(b->arcs, arc) && LIMN_PUSH(b->arcs, reversed);
		if (slot->corner >= 0)
			b->edge_arcs[slot->corner][0] = b->arcs.count - 1;
		if (before->corner >= 0)
			b->edge_arcs[previous(before->corner)][1] = b->arcs.count;
	}
	if (b->ok)
		add_fan(b, b->ring.items[0].corner, b->loop.items, b->loop.count);
}

/* Lists the faces clockwise around a corner's vertex. An open ring must start at its open edge. */
static bool walk_ring(Builder *b, int first) {
	b->ring.count = 0;
	int c = first;
	float angle = 0;
	do {
		int twin = b->corners.items[c].twin;
		LimnVec3 u = along(b, c), v = along(b, previous(c));
		Slot slot = {.corner = c,
		             .normal = b->faces.items[c / 3].normal,
		             .angle = atan2f(limn_length(limn_cross(u, v)), -limn_dot(u, v)),
		             .bend = twin < 0 ? BEND_FLIPPED : bend_between(b, c, twin)};
		slot.weight = slot.angle;
		if (!LIMN_PUSH(b->ring, slot))
			return false;
		angle += same(slot.normal, ZERO) ? 0 : slot.angle;
		c = b->corners.items[previous(c)].twin;
	} while (c >= 0 && c != first);
	if (c >= 0 || angle == 0)
		return true;
	LimnVec3 under = limn_scale(mean_normal(b->ring.items, b->ring.count), -1);
	return LIMN_PUSH(
	    b->ring,
	    (Slot){
	        .corner = -1, .normal = under, .angle = angle, .weight = angle, .bend = BEND_FLIPPED});
}

static void add_ring(Builder *b, int first) {
	b->ok = walk_ring(b, first) && LIMN_RESERVE(b->ring, 2LL * b->ring.count);
	if (!b->ok)
		return;
	/* Starts at the sharpest edge. An arbitrary axis breaks ties, so that the cuts do not depend on
	 * the order of the triangles. */
	Slot *slots = b->ring.items;
	int count = b->ring.count, start = 0, first_wedge = b->wedges.count;
	float sharpest = -INFINITY;
	for (int i = 0; i < count; i++) {
		float rank = slots[i].bend + limn_dot(slots[i].normal, (LimnVec3){5e-4F, 3e-4F, 7e-4F});
		if (rank > sharpest)
			sharpest = rank, start = i;
	}
	for (int i = 0; i < start; i++)
		slots[count + i] = slots[i];
	slots += start;
	for (int run = 0, i = 1; i <= count; i++)
		if (i == count || slots[i].bend > BEND_HARD) {
			add_wedges(b, slots + run, i - run, 0);
			run = i;
		}
	int under = 0;
	for (int i = 0; i < count; i++)
		under = slots[i].corner < 0 ? slots[i].wedge + 1 : under;
	for (int i = 0; i < count; i++)
		if (slots[i].corner >= 0) {
			b->corners.items[slots[i].corner].wedge = slots[i].wedge;
			b->corners.items[slots[i].corner].under = under;
		}
	if (b->ok && b->wedges.count > first_wedge + 1)
		add_arcs(b, slots, count);
}

static LimnVec3 direction_of(const Builder *b, int corner) {
	return b->wedges.items[b->corners.items[corner].wedge];
}

static void add_bevel(Builder *b, int edge) {
	int start = b->edge_arcs[edge][0], end = b->edge_arcs[edge][1];
	if ((!start && !end) || b->corners.items[edge].twin > edge)
		return;
	LimnVec3 u = direction_of(b, edge), v = direction_of(b, next(edge));
	add_ribbon(b, edge, start ? b->arcs.items[start - 1] : (Arc){u, u, u}, next(edge),
	           end ? b->arcs.items[end - 1] : (Arc){v, v, v});
}

/* Fills the gap that a slanted view would find under an open edge. That is as deep as the view is
 * slanted, so a sheet gets all of its underside, and a solid with a hole only the rim. */
static void add_underside(Builder *b, int face) {
	const Corner *corners = &b->corners.items[3L * face];
	bool on_rim = corners[0].twin < 0 || corners[1].twin < 0 || corners[2].twin < 0;
	LimnHullSurface *shell = &b->shells[b->faces.items[face].surface];
	for (int k = 2; k >= 0 && (on_rim || b->faces.items[face].in_sheet); k--) {
		int c = 3 * face + k, under = corners[k].under;
		add_index(b, c, under ? b->wedges.items[under - 1] : limn_scale(direction_of(b, c), -1));
		if (b->ok)
			shell->under.items[shell->indices.items[shell->indices.count - 1]] = true;
	}
}

static bool build(Builder *b) {
	find_normals(b);
	int count = b->corners.count;
	b->newest = limn_calloc((size_t)b->weld.ids.count + 1, sizeof *b->newest);
	b->edge_arcs = limn_calloc((size_t)count + 1, sizeof *b->edge_arcs);
	if (!b->newest || !b->edge_arcs || !find_twins(b) || !survey(b))
		return false;
	lend_normals(b);
	for (int c = 0; b->ok && c < count; c++)
		if (b->corners.items[c].twin < 0)
			add_ring(b, c);
	for (int c = 0; b->ok && c < count; c++)
		if (b->corners.items[c].wedge < 0)
			add_ring(b, c);
	for (int c = 0; b->ok && c < count; c++)
		add_index(b, c, direction_of(b, c));
	for (int c = 0; b->ok && c < count; c++)
		add_bevel(b, c);
	for (int f = 0; b->ok && f < b->faces.count; f++)
		add_underside(b, f);
	return b->ok;
}

bool limn_hull_create(LimnHullSurface *out_shells, const LimnMeshView *surfaces,
                      int surface_count) {
	if (surface_count <= 0)
		return true;
	Output *outputs = limn_calloc((size_t)surface_count, sizeof *outputs);
	Builder b = {.shells = out_shells, .outputs = outputs, .ok = true};
	bool ok = outputs && gather(&b, surfaces, surface_count) && build(&b);
	for (int s = 0; outputs && s < surface_count; s++)
		LIMN_FREE(outputs[s].older);
	void *scratch[] = {outputs,      b.newest,     b.edge_arcs,    b.faces.items, b.corners.items,
	                   b.arcs.items, b.ring.items, b.wedges.items, b.loop.items};
	for (int i = 0; i < LIMN_COUNT_OF(scratch); i++)
		free(scratch[i]);
	limn_weld_destroy(&b.weld);
	if (!ok)
		limn_hull_destroy(out_shells, surface_count);
	return ok;
}

void limn_hull_destroy(LimnHullSurface *shells, int surface_count) {
	for (int s = 0; s < surface_count; s++) {
		LIMN_FREE(shells[s].sources);
		LIMN_FREE(shells[s].directions);
		LIMN_FREE(shells[s].under);
		LIMN_FREE(shells[s].indices);
		LIMN_FREE(shells[s].levels);
		shells[s] = (LimnHullSurface){0};
	}
}
