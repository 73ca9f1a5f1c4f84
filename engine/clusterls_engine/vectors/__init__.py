"""Clustering vectors: preparation, the Hilbert curve, neighbours, linkage and density."""
