"""The work of a graphics card: distances, enclosing radii and edge order, ahead of the CPU's sweeps."""
