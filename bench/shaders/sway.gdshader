// A game's own shader, which moves its vertices. paints.gd picks a variant by define.
shader_type spatial;

#if defined(WRITES_STENCIL)
stencil_mode write, compare_always, 1;
#elif defined(GROWN)
render_mode unshaded;
stencil_mode read, compare_not_equal, 1;
#elif defined(MASK)
render_mode unshaded;
#endif

uniform vec3 color : source_color;
uniform float grow_m = 0.0;

void vertex() {
	VERTEX.x += 0.1 * VERTEX.y * sin(2.0 * VERTEX.y + TIME);
#ifdef GROWN
	VERTEX += NORMAL * grow_m;
#endif
}

void fragment() {
	ALBEDO = color;
#ifdef GROWN
	ALPHA = 1.0; // only the transparent pass may read the stencil
#endif
}
