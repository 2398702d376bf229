"""SVG, HTML and slider rendering for `plots.show` and `plots.slider`."""
