"""The topology of a speech model's attention, after Tulchinskii et al. (arXiv 2211.17223)."""
