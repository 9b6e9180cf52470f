## Pictures with transparent backgrounds, drawn from SVG text.

const HEART := """<path fill="#e0566b" d="M32 58C-14 26 16-10 32 17C48-10 78 26 32 58Z"/>
<ellipse fill="#ffb3bd" cx="17" cy="20" rx="4" ry="6" transform="rotate(30 17 20)"/>"""
const BAT := """<g fill="#8773c4"><path d="M32 30L20 {tip}L2 {wing}L11 40L17 36L23 43L32 40
L41 43L47 36L53 40L62 {wing}L44 {tip}Z"/><path d="M25 30L25 17L30 24H34L39 17L39 30Z"/>
<ellipse cx="32" cy="35" rx="8" ry="12"/></g>
<g fill="#ffe9a8"><circle cx="29" cy="30" r="1.8"/><circle cx="35" cy="30" r="1.8"/></g>"""
const LEAF := """<path fill="#62a35c" d="M31 64V54C20 54 12 46 17 43L25 45C10 38 8 28 15 28L25 33
C14 22 16 13 22 15L27 20C24 -4 40 -4 37 20L42 15C48 13 50 22 39 33L49 28C56 28 54 38 39 45L47 43
C52 46 44 54 33 54V64Z"/><path stroke="#a5d183" d="M32 64V10"/>"""


static func heart() -> Texture2D:
	return _draw(HEART)


## `lift` raises the wings, from 0 to 1.
static func bat(lift: float) -> Texture2D:
	return _draw(BAT.format({tip = lerpf(28, 14, lift), wing = lerpf(42, 12, lift)}))


static func leaf() -> Texture2D:
	return _draw(LEAF)


static func _draw(shapes: String) -> Texture2D:
	var svg := '<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">%s</svg>' % shapes
	var image := Image.new()
	image.load_svg_from_string(svg, 4.0)
	image.fix_alpha_edges()
	image.generate_mipmaps()
	return ImageTexture.create_from_image(image)
