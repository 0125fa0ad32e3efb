"""Making pixels: a scene to SVG, and SVG to PNG in a process of its own."""
