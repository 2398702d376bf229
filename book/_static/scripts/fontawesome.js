// Replaces the theme's file of this name: 1.5 MB that redraw each icon as an SVG.
// The theme's style sheet draws the same icons with a font that the lessons already load.
